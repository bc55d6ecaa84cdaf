use glam::{FloatExt, Mat3A, Vec2, Vec3A};

use crate::camera::heading::wrap;
use crate::camera::stage::arm::Boom;
use crate::camera::stage::collision::Collision;
use crate::camera::stage::follow::Follow;
use crate::camera::stage::head::Head;
use crate::camera::stage::orientation::{Orientation, ResetEvent};
use crate::camera::stage::shake::Shake;
use crate::camera::world::Verdicts;
use crate::camera::{Config, Intent};

/// The whole state of a shoulder camera.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    pub config: Config,
    pub intent: Intent,
    pub(super) is_placed: bool,
    pub(super) follow: Follow,
    pub(super) head: Head,
    pub(super) boom: Boom,
    pub(super) orientation: Orientation,
    pub(super) collision: Collision,
    pub(super) shake: Shake,
    pub(super) verdicts: Verdicts,
}

impl Rig {
    /// `by.x` turns right and `by.y` looks down.
    pub fn orbit(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            let angles = self.intent.angles(&self.config) - by;
            (self.intent.yaw, self.intent.pitch) = (wrap(angles.x), self.config.limit_pitch(angles.y));
            self.note_camera_input();
        }
    }

    /// An orbit that lasted the whole of the coming step, as a held stick's does.
    pub fn orbit_through_step(&mut self, by: Vec2) {
        self.orbit(by);
        self.orientation.is_steered |= by != Vec2::ZERO;
    }

    pub fn note_camera_input(&mut self) {
        self.orientation.note_camera_input();
    }

    /// The factor on look input, which follows the aim's easing.
    pub fn sensitivity(&self) -> f32 {
        1f32.lerp(self.config.aim_sensitivity_scale, self.boom.aim())
    }

    pub fn zoom(&mut self, metres: f32) {
        self.boom.zoom(metres, &mut self.intent, &self.config);
    }

    /// Shows the intent's distance as it stands.
    pub fn finish_zoom(&mut self) {
        self.boom.finish_zoom();
    }

    pub fn add_shake(&mut self, amount: f32) {
        self.shake.add(amount);
    }

    pub fn move_direction(&mut self, input: Vec2) -> Vec3A {
        self.orientation.movement.direction(input, self.intent.yaw)
    }

    pub fn reset_now(&mut self, facing: Option<Mat3A>) {
        self.orientation.reset_now(facing, &self.intent, &self.config);
    }

    pub fn is_resetting(&self) -> bool {
        self.orientation.reset.is_turning()
    }

    pub fn next_reset_event(&mut self) -> Option<ResetEvent> {
        self.orientation.reset.events.pop_front()
    }

    /// Lands a reset that is under way.
    pub fn finish_reset(&mut self, facing: Option<Mat3A>) {
        self.orientation.finish_reset(facing, &mut self.intent, &self.config);
    }

    /// Makes the next step finish all other easing.
    pub fn cut(&mut self) {
        self.is_placed = false;
    }

    pub fn is_cut_due(&self) -> bool {
        !self.is_placed
    }
}
