//! Turns the movement of a stick or a mouse into single steps.

use glam::Vec2;

use crate::input::{Event, Kind};

/// A stick flicks as it passes the first, and must come back within the second to flick again.
const STICK_OUT: f32 = 0.7;
const STICK_BACK: f32 = 0.3;
/// Another pad takes over only with more tilt than this, so that its drift does not bring the stick back.
const LEAST_TILT: f32 = 0.5;
/// A mouse flicks once it has gone so many pixels, which are forgotten at this pace, so that a drift never does.
const MOUSE_TRAVEL: f32 = 50.0;
const MOUSE_MEMORY: f32 = 0.15;
/// It must then be slower than this many pixels a second, for this long.
const MOUSE_REST_SPEED: f32 = 100.0;
const MOUSE_REST_TIME: f32 = 0.1;
/// For a picker that is never updated.
const MOST_WAITING: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Flick {
    /// The pad whose right stick this is.
    pad: i32,
    stick: Vec2,
    /// Where it flicked to, until it is back.
    stick_out: Option<Vec2>,
    waiting: Vec<Vec2>,
    /// Since the last step.
    motion: Vec2,
    travel: Vec2,
    rest_needed: f32,
}

impl Flick {
    /// Any event, for the right stick.
    pub fn observe(&mut self, event: &Event) {
        match event.kind {
            Kind::Axis { pad, axis, tilt } if pad == self.pad || tilt.abs() > LEAST_TILT => {
                if let Some(axis) = Event::RIGHT_STICK.iter().position(|&own| own == axis) {
                    self.pad = pad;
                    self.tilt(axis, tilt);
                }
            }
            Kind::Unplugged(pad) if pad == self.pad => *self = Self::default(),
            _ => {}
        }
    }
    /// The axes come one at a time, so a flick's direction is settled only at the next step.
    pub fn tilt(&mut self, axis: usize, value: f32) {
        self.stick[axis] = if value.is_finite() { value } else { 0.0 };
        let stick = self.stick;
        // A quick stick crosses the middle between two events.
        self.stick_out.take_if(|out| stick.length() < STICK_BACK || out.dot(stick) < -STICK_BACK);
        if stick.length() < STICK_OUT {
            return;
        }
        match (self.stick_out, self.waiting.last_mut()) {
            (Some(_), Some(last)) if stick.length() > last.length() => *last = stick,
            (Some(_), _) => {}
            (None, _) => {
                self.stick_out = Some(stick);
                self.waiting.truncate(MOST_WAITING);
                self.waiting.push(stick);
            }
        }
    }

    pub fn move_mouse(&mut self, pixels: Vec2) {
        if pixels.is_finite() {
            self.motion += pixels;
        }
    }

    /// Forgets the flicks that have yet to be taken, and those under way.
    pub fn discard(&mut self) {
        self.waiting.clear();
        if self.motion != Vec2::ZERO {
            self.rest_needed = MOUSE_REST_TIME;
        }
        self.travel = Vec2::ZERO;
    }

    /// The directions flicked in, over `delta` real seconds.
    pub fn step(&mut self, delta: f32) -> Vec<Vec2> {
        let motion = std::mem::take(&mut self.motion);
        if self.rest_needed > 0.0 {
            let is_resting = motion.length() <= MOUSE_REST_SPEED * delta;
            self.rest_needed = if is_resting { self.rest_needed - delta } else { MOUSE_REST_TIME };
        } else {
            // As if the motion were spread evenly over the step.
            let (age, kept) = (delta / MOUSE_MEMORY, (-delta / MOUSE_MEMORY).exp());
            self.travel = self.travel * kept + motion * if age > 1e-4 { (1.0 - kept) / age } else { 1.0 };
            if self.travel.length() >= MOUSE_TRAVEL {
                self.waiting.push(std::mem::take(&mut self.travel));
                self.rest_needed = MOUSE_REST_TIME;
            }
        }
        std::mem::take(&mut self.waiting)
    }
}
