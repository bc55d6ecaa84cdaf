//! The line from the head to the camera, with nothing in the way.

use glam::{FloatExt, Vec2, Vec3A};

use crate::camera::easing::{Ease, Progress};
use crate::camera::heading::{back, right};
use crate::camera::profile::{Composition, Profile, Profiles};
use crate::camera::{Config, Intent};

/// The most that the arm gives way to a ceiling while the view stays as it is.
pub const MOST_DUCK: f32 = 20f32.to_radians();
/// A shorter arm has less of whatever would move the camera off its line, and first person has none.
const FULL_THIRD_PERSON: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Arm {
    pub head: Vec3A,
    /// Its yaw and pitch, which may differ from the view's.
    pub angles: Vec2,
    pub distance: f32,
    /// Along the camera's right.
    pub sideways: f32,
    pub lag: Vec3A,
}

impl Arm {
    /// 0 in the head, and 1 from a stride or two behind it.
    pub fn third_person_share(&self) -> f32 {
        (self.distance / FULL_THIRD_PERSON).min(1.0)
    }

    /// From the head to the camera.
    pub fn offset(&self) -> Vec3A {
        self.lag + right(self.angles.x) * self.sideways + back(self.angles.x, self.angles.y) * self.distance
    }
}

/// Eases the arm's measures toward what the intent asks for.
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

    pub fn is_aim_shifting(&self) -> bool {
        self.aim.is_moving() || self.aiming_side.is_moving() || self.side.is_moving()
    }

    /// From 0 to 1.
    pub fn aim(&self) -> f32 {
        self.aim.value()
    }

    pub fn zoom(&mut self, metres: f32, intent: &mut Intent, config: &Config) {
        let shown = self.shown_distance(intent, config);
        intent.distance = config.limit_distance(config.limit_distance(intent.distance) + metres);
        (self.zoom_gap, self.zoom_progress) = (shown - intent.distance, Progress::START);
    }

    pub fn finish_zoom(&mut self) {
        self.zoom_progress = Progress::END;
    }

    /// Gives an arm its distance and shoulder. An infinite `delta` is a cut.
    pub fn step(
        &mut self,
        intent: &Intent,
        config: &Config,
        profiles: &Profiles,
        delta: f32,
    ) -> (Arm, Composition) {
        let side = self.side.step(intent.shoulder.side(), config.shoulder_swap_time, delta);
        let aiming_side =
            self.aiming_side.step(intent.shoulder.aiming_side(), config.shoulder_swap_time, delta);
        let aim = self.aim.step(f32::from(intent.aiming), config.aim_time, delta);
        self.zoom_progress.advance(config.zoom_time, delta);

        let [at_ease, composition] = self.compose(intent, config, profiles);
        // First person stays in the head.
        let aiming_share =
            if at_ease.distance < config.aim_distance { at_ease.distance / config.aim_distance } else { 1.0 };
        let sideways = (side * config.shoulder_offset * at_ease.shoulder_scale)
            .lerp(aiming_side * config.aim_shoulder_offset * aiming_share, aim);
        (Arm { distance: composition.distance, sideways, ..Arm::default() }, composition)
    }

    /// As things stand: without the aim, and with it.
    pub fn compose(&self, intent: &Intent, config: &Config, profiles: &Profiles) -> [Composition; 2] {
        let zoomed = Composition::new(self.shown_distance(intent, config), config);
        let mut at_ease = zoomed.adjusted(profiles.weighted(), config);
        let full = zoomed.distance.min(FULL_THIRD_PERSON);
        if at_ease.distance < full {
            at_ease.trail_scale = at_ease.distance / full;
        }
        [at_ease, at_ease.adjusted(std::iter::once((Profile::of_aiming(config), self.aim())), config)]
    }

    /// Zoom eases out only: easing in as well would stall it on every notch of the wheel.
    fn shown_distance(&self, intent: &Intent, config: &Config) -> f32 {
        config.limit_distance(intent.distance + self.zoom_gap * (1.0 - self.zoom_progress.share()).powi(2))
    }
}
