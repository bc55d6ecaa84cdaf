//! The line from the head to the camera, with nothing in the way.

use glam::{FloatExt, Vec2, Vec3A};

use crate::camera::easing::{Ease, progressed};
use crate::camera::heading::{back, right};
use crate::camera::{Config, Intent};

/// The most that the arm gives way to a ceiling while the view stays as it is.
pub const MOST_DUCK: f32 = 20f32.to_radians();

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
    zoom_progress: f32,
}

impl Boom {
    /// From 0 to 1.
    pub fn aim(&self) -> f32 {
        self.aim.value()
    }

    pub fn zoom(&mut self, metres: f32, intent: &mut Intent, config: &Config) {
        let shown = self.shown_distance(intent, config);
        intent.distance = config.limit_distance(config.limit_distance(intent.distance) + metres);
        (self.zoom_gap, self.zoom_progress) = (shown - intent.distance, 0.0);
    }

    pub fn finish_zoom(&mut self) {
        self.zoom_progress = 1.0;
    }

    /// Gives an arm its distance and shoulder.
    pub fn step(&mut self, intent: &Intent, config: &Config, delta: f32, is_cut: bool) -> Arm {
        let ease = |ease: &mut Ease, goal: f32, duration: f32| {
            if is_cut {
                *ease = Ease::at(goal);
            }
            ease.step(goal, duration, delta)
        };
        let side = ease(&mut self.side, intent.shoulder.side(), config.shoulder_swap_time);
        let aiming_side =
            ease(&mut self.aiming_side, intent.shoulder.aiming_side(), config.shoulder_swap_time);
        let aim = ease(&mut self.aim, f32::from(intent.aiming), config.aim_time);
        self.zoom_progress =
            if is_cut { 1.0 } else { progressed(self.zoom_progress, config.zoom_time, delta) };

        // Aiming never moves the camera out, and first person stays in the head.
        let distance = self.shown_distance(intent, config);
        let aiming_share = if distance < config.aim_distance { distance / config.aim_distance } else { 1.0 };
        Arm {
            distance: distance.lerp(distance.min(config.aim_distance), aim),
            sideways: (side * config.shoulder_offset)
                .lerp(aiming_side * config.aim_shoulder_offset * aiming_share, aim),
            ..Arm::default()
        }
    }

    /// Zoom eases out only: easing in as well would stall it on every notch of the wheel.
    fn shown_distance(&self, intent: &Intent, config: &Config) -> f32 {
        config.limit_distance(intent.distance + self.zoom_gap * (1.0 - self.zoom_progress).powi(2))
    }
}
