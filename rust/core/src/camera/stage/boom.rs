//! Eases the arm's length and shoulder, as zoom, profiles and aiming ask.

use glam::FloatExt;

use super::work::{Change, Stage, Work};
use crate::camera::arm::FULL_THIRD_PERSON;
use crate::camera::profile::{Composition, Profile, Profiles};
use crate::camera::{Config, Intent};
use crate::easing::{Ease, Progress};

/// The farthest that the camera goes back out in one `aim_time`, in metres. A long arm takes longer.
const LONGEST_STRIDE: f32 = 5.0;

#[derive(Clone, Debug, Default)]
pub struct Boom {
    side: Ease,
    aiming_side: Ease,
    aim: Ease,
    /// The shown distance less the intent's, when the last zoom began.
    zoom_gap: f32,
    zoom_progress: Progress,
}

impl Boom {
    /// Whether the coming step starts or ends an aim, or swaps shoulder in one.
    pub fn is_aim_about_to_shift(&self, intent: &Intent) -> bool {
        self.aim.goal() != f32::from(intent.aiming)
            || (intent.aiming && self.aiming_side.goal() != intent.shoulder.aiming_side())
    }

    pub fn zoom(&mut self, metres: f32, intent: &mut Intent, config: &Config) {
        let shown = self.shown_distance(intent, config);
        intent.distance = config.limit_distance(config.limit_distance(intent.distance) + metres);
        (self.zoom_gap, self.zoom_progress) = (shown - intent.distance, Progress::START);
    }

    pub fn finish_zoom(&mut self) {
        self.zoom_progress = Progress::END;
    }

    /// As things stand: without the aim, and with it.
    pub fn compose(&self, intent: &Intent, config: &Config, profiles: &Profiles) -> [Composition; 2] {
        let zoomed = Composition::new(self.shown_distance(intent, config), config);
        let mut at_ease = zoomed.adjusted(profiles.weighted(), config);
        // Aiming is play, and so is not scaled.
        (at_ease.fov_scale, at_ease.roll) =
            (1f32.lerp(at_ease.fov_scale, config.motion_scale), at_ease.roll * config.motion_scale);
        let full = zoomed.distance.min(FULL_THIRD_PERSON);
        if at_ease.distance < full {
            at_ease.trail_scale = at_ease.distance / full;
        }
        [at_ease, at_ease.adjusted(std::iter::once((Profile::of_aiming(config), self.aim.value())), config)]
    }

    /// Zoom eases out only: easing in as well would stall it on every notch of the wheel.
    fn shown_distance(&self, intent: &Intent, config: &Config) -> f32 {
        config.limit_distance(intent.distance + self.zoom_gap * (1.0 - self.zoom_progress.share()).powi(2))
    }
}

impl Stage for Boom {
    fn step(&mut self, work: &mut Work) {
        let Work { intent, config, profiles, .. } = work;
        let delta = if work.change == Change::Cut { f32::INFINITY } else { work.real_delta };
        let side = self.side.step(intent.shoulder.side(), config.shoulder_swap_time, delta);
        let aiming_side =
            self.aiming_side.step(intent.shoulder.aiming_side(), config.shoulder_swap_time, delta);
        let strides =
            if intent.aiming { 1.0 } else { (intent.distance - config.aim_distance) / LONGEST_STRIDE };
        work.aim = self.aim.step(f32::from(intent.aiming), config.aim_time * strides.max(1.0), delta);
        work.is_aim_shifting = self.aim.is_moving() || self.aiming_side.is_moving() || self.side.is_moving();
        self.zoom_progress.advance(config.zoom_time, delta);

        let [at_ease, composition] = self.compose(intent, config, profiles);
        // First person stays in the head.
        let aiming_share =
            if at_ease.distance < config.aim_distance { at_ease.distance / config.aim_distance } else { 1.0 };
        let sideways = |side: f32, aiming_side: f32| {
            (side * config.shoulder_offset * at_ease.shoulder_scale)
                .lerp(aiming_side * config.aim_shoulder_offset * aiming_share, work.aim)
        };
        work.arm.sideways = sideways(side, aiming_side);
        work.settled_sideways = sideways(self.side.goal(), self.aiming_side.goal());
        work.arm.distance = composition.distance;
        *config = composition.applied_to(config);
        work.state.composition = composition;
    }
}
