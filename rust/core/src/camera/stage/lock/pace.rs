//! Turning with a limited speed and acceleration.

use glam::Vec2;

use crate::camera::Config;

/// For a `lock_on_max_speed` of 0.
const COMFORTABLE_SPEED: f32 = 270f32.to_radians();
/// How long the pitch, shoulder and distance that a lock has changed take to go back.
pub const RETURN_TIME: f32 = 0.7;
/// The most that a lock tilts the view up from the head.
pub const MOST_BEND: f32 = 25f32.to_radians();
const LONGEST_STEP: f32 = 1.0 / 59.0;
const MOST_STEPS: f32 = 120.0;

/// In radians a second.
pub fn top_speed(config: &Config) -> f32 {
    if config.lock_on_max_speed > 0.0 { config.lock_on_max_speed } else { COMFORTABLE_SPEED }
}

#[derive(Clone, Copy)]
pub struct Pace {
    pub top_speed: f32,
    pub acceleration: f32,
    /// Near the goal, the speed for each radian that is left.
    pub gain: f32,
}

impl Pace {
    /// Returns the turn toward a goal that is `gap` away, and that was moving at `drift` on its way there.
    pub fn turn(self, speed: &mut Vec2, gap: Vec2, drift: Vec2, delta: f32) -> Vec2 {
        let steps = (delta / LONGEST_STEP).ceil().min(MOST_STEPS);
        let (step, mut turned) = ((delta / steps).min(LONGEST_STEP), Vec2::ZERO);
        for _ in 0..steps as usize {
            let left = gap - turned;
            // No faster than it could brake from, with some to spare.
            let closing = (left * self.gain).clamp_length_max((left.length() * self.acceleration).sqrt());
            *speed = speed
                .move_towards((closing + drift).clamp_length_max(self.top_speed), self.acceleration * step);
            turned += *speed * step;
        }
        turned
    }
}
