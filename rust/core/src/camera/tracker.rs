//! Decides where the target is for the camera's purposes, with and without physics interpolation.

use glam::Vec3A;

use super::frame::CameraFrame;
use super::rig::Rig;
use super::target_clock::TargetClock;

/// What the engine says of the target at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub id: i64,
    pub position: Vec3A,
    /// Where the engine would draw it. That dates from the start of the frame.
    pub rendered: Vec3A,
    pub is_interpolated: bool,
}

#[derive(Default)]
pub struct TargetTracker {
    pub clock: TargetClock,
    /// Before any `_process` of this frame.
    frame_start: Option<Sighting>,
    last_position: Vec3A,
    last_target: Option<i64>,
    /// Whether the target has been teleported since the frame began.
    has_jumped: bool,
}

impl TargetTracker {
    pub fn begin_frame(&mut self, target: Option<Sighting>) {
        (self.frame_start, self.has_jumped) = (target, false);
    }

    /// How far the target has gone since it was last read, if it is the same one.
    pub fn moved_since(&self, target: &Sighting) -> Option<Vec3A> {
        let moved = target.position - self.last_position;
        (self.last_target == Some(target.id) && moved != Vec3A::ZERO && moved.is_finite()).then_some(moved)
    }

    pub fn shift(&mut self, offset: Vec3A) {
        self.last_position += offset;
        if let Some(start) = &mut self.frame_start {
            start.position += offset;
            start.rendered += offset;
        }
    }

    /// The parts of a frame that tell of the target. The rig is told of a new target.
    ///
    /// `tick_fraction` is how far the engine is between two ticks. It is None for a script's step, which
    /// need have nothing to do with frames or ticks.
    pub fn read(
        &mut self,
        target: Option<Sighting>,
        rig: &mut Rig,
        delta: f32,
        tick_fraction: Option<f32>,
    ) -> CameraFrame {
        let mut frame = CameraFrame { delta, target_delta: delta, ..CameraFrame::default() };
        let Some(target) = target else { return frame };
        let (position, start) = (target.position, self.frame_start.filter(|start| start.id == target.id));
        if self.last_target.replace(target.id).is_some_and(|last| last != target.id) {
            rig.change_target();
        }
        // The engine's interpolated pose knows nothing of a teleport since the frame began.
        let step = start.map_or(0.0, |start| start.position.distance(position));
        self.has_jumped |= step > 0.0 && (rig.is_cut_due() || rig.config.is_teleport(step));
        let is_interpolated = target.is_interpolated && !self.has_jumped;
        let mut rendered = if self.has_jumped { position } else { target.rendered };

        let (last_position, start) =
            (std::mem::replace(&mut self.last_position, position), start.zip(tick_fraction));
        // One that opts out of interpolation may still be carried by a parent that does not.
        let moves_in_steps = !is_interpolated && rendered.abs_diff_eq(position, 1e-4);
        match start {
            Some((start, _)) if moves_in_steps => {
                frame.target_delta =
                    self.clock.frame(delta, start.position != last_position, start.position != position);
            }
            // The engine will interpolate a move made in `_process` too, but has not done so yet.
            // The result is uneven, and smoothing it would make the target shiver.
            Some((start, fraction)) if is_interpolated && start.position != position => {
                let motion = position - start.position;
                rendered = start.rendered + motion * fraction;
                let is_whole_move = start.position == last_position;
                frame.target_motion = (is_whole_move && motion.length().is_finite()).then_some(motion);
            }
            _ => {}
        }
        if !moves_in_steps || start.is_none() {
            self.clock = TargetClock::default();
        }
        CameraFrame { target: rendered.length().is_finite().then_some(rendered), ..frame }
    }
}
