use glam::{Vec2, Vec3A};

use crate::camera::heading::{back, right, wrap};

/// A hair under 40°, so that a change of exactly 40° counts.
const SHARP_CHANGE: f32 = 39.999f32.to_radians();
const DEAD_BAND: f32 = 3f32.to_radians();
/// The sine of an angle.
const STRAFE: f32 = 0.1;
const FORGET_AFTER: f32 = 0.1;
const CATCH_UP_TIME: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
struct Held {
    /// The frame's yaw less the camera's: what resets have turned since the input began.
    offset: f32,
    input_angle: f32,
    /// The middle of the dead band, dragged along by the input.
    settled_angle: f32,
    unasked_for: Option<f32>,
    catching_up_for: Option<f32>,
}

/// What the stick means in a lock.
#[derive(Clone, Copy, Debug)]
pub struct LockHeading {
    /// Forward, which is at the enemy.
    pub yaw: f32,
    /// The share of forward that is left. There is none right under a flyer, where it would flip in every step.
    pub closing: f32,
    /// How far sideways leans toward the enemy, in radians, so that circling keeps its range.
    pub lean: f32,
}

impl LockHeading {
    fn direction(&self, input: Vec2) -> Vec3A {
        let leant = Vec2::from_angle(-self.lean * input.x.signum()).rotate(input);
        let ahead = if input.y < 0.0 { leant.y * self.closing } else { leant.y };
        right(self.yaw) * leant.x + back(self.yaw, 0.0) * ahead
    }
}

/// The frame that movement input is relative to: the picture's, less the turns that the player did not make.
#[derive(Clone, Debug, Default)]
pub struct MovementFrame {
    held: Option<Held>,
    /// The heading of a fixed camera, which stands in for the rig's own.
    fixed_yaw: Option<f32>,
    /// It holds under the rig's own picture.
    lock: Option<LockHeading>,
}

impl MovementFrame {
    pub fn direction(&mut self, input: Vec2, camera_yaw: f32) -> Vec3A {
        if input == Vec2::ZERO {
            self.held = None;
            return Vec3A::ZERO;
        }
        let angle = input.to_angle();
        let fresh = Held {
            offset: 0.0,
            input_angle: angle,
            settled_angle: angle,
            unasked_for: None,
            catching_up_for: None,
        };
        let mut held =
            self.held.filter(|held| wrap(angle - held.input_angle).abs() < SHARP_CHANGE).unwrap_or(fresh);

        let steer = wrap(angle - held.settled_angle);
        let beyond_dead_band = (steer.abs() - DEAD_BAND).max(0.0);
        held.offset -= held.offset.clamp(-beyond_dead_band, beyond_dead_band);
        held.settled_angle = wrap(held.settled_angle + beyond_dead_band.copysign(steer));
        self.held = Some(Held { input_angle: angle, unasked_for: None, ..held });

        if let Some(lock) = self.lock.filter(|_| self.fixed_yaw.is_none()) {
            return lock.direction(input);
        }
        let yaw = self.yaw(camera_yaw) + held.offset;
        right(yaw) * input.x + back(yaw, 0.0) * input.y
    }

    /// Whether the input is sideways, and hardly forward or back.
    pub fn is_strafing(&self) -> bool {
        self.held.is_some_and(|held| held.input_angle.sin().abs() < STRAFE)
    }

    /// The heading of the picture that the player sees.
    pub fn yaw(&self, camera_yaw: f32) -> f32 {
        self.fixed_yaw.unwrap_or(camera_yaw)
    }

    /// A cut to or from a fixed camera does not steer the player, and nor does that camera's own panning.
    pub fn set_fixed_yaw(&mut self, fixed_yaw: Option<f32>, camera_yaw: f32) {
        let before = std::mem::replace(&mut self.fixed_yaw, fixed_yaw);
        if let Some(held) = self.held.as_mut().filter(|_| before != fixed_yaw) {
            held.offset = wrap(held.offset + before.unwrap_or(camera_yaw) - fixed_yaw.unwrap_or(camera_yaw));
            held.catching_up_for = None;
        }
    }

    /// An input that is held as a lock ends keeps its way.
    pub fn set_lock(&mut self, lock: Option<LockHeading>, camera_yaw: f32) {
        let before = std::mem::replace(&mut self.lock, lock);
        if let (Some(held), Some(before), None, None) = (&mut self.held, before, lock, self.fixed_yaw) {
            (held.offset, held.catching_up_for) = (wrap(before.yaw - camera_yaw), None);
        }
    }

    pub fn camera_turned_itself(&mut self, by: f32) {
        if let (Some(held), None) = (&mut self.held, self.fixed_yaw) {
            held.offset = wrap(held.offset - by);
        }
    }

    pub fn player_turned_camera(&mut self) {
        if let (Some(held), None) = (&mut self.held, self.fixed_yaw) {
            held.catching_up_for.get_or_insert(CATCH_UP_TIME);
        }
    }

    pub fn step(&mut self, delta: f32) {
        let Some(held) = &mut self.held else { return };
        if let Some(time_left) = held.catching_up_for {
            held.offset *= (1.0 - delta / time_left).max(0.0);
            held.catching_up_for = (time_left > delta).then_some(time_left - delta);
        }
        // One long frame is a hitch, not a game that stopped asking, and must not steer the player.
        let unasked_for = held.unasked_for.map_or(delta.min(FORGET_AFTER * 0.5), |time| time + delta);
        held.unasked_for = Some(unasked_for);
        if unasked_for >= FORGET_AFTER - 1e-5 {
            self.held = None;
        }
    }
}
