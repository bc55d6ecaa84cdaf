//! Helps a stick to stay on a target.

use glam::{Vec2, Vec3A, Vec3Swizzles};

use crate::camera::Config;
use crate::camera::heading::{turn_between, yaw_of};

/// A point whose bearing changes faster than this many radians a second has jumped, or is brushing past.
const FASTEST_FOLLOWED: f32 = 8.0;
/// A physics tick's worth of movement may come in a much shorter frame.
const LONGEST_TICK: f32 = 1.0 / 30.0;

#[derive(Clone, Debug, Default)]
pub struct Assist {
    /// Whether a stick is tilted, for looking or for walking.
    pub is_stick_in_use: bool,

    /// From the head, since the camera's own orbit would count as movement.
    last_bearing: Option<Vec2>,
}

impl Assist {
    pub fn forget(&mut self) {
        self.last_bearing = None;
    }

    /// Returns the turn to add. `point` is from the head, and `steered` is what the stick has just turned.
    /// `sight` is from the head to the camera, and the way that it looks.
    pub fn step(
        &mut self,
        point: Option<Vec3A>,
        steered: Vec2,
        sight: (Vec3A, Vec3A),
        config: &Config,
        delta: f32,
    ) -> Vec2 {
        let bearing =
            point.and_then(|point| Some(Vec2::new(yaw_of(point)?, point.y.atan2(point.xz().length()))));
        let last = std::mem::replace(&mut self.last_bearing, bearing);
        let is_in_use = std::mem::take(&mut self.is_stick_in_use) || steered != Vec2::ZERO;
        let (eye, forward) = sight;
        let is_near = |point: Vec3A| {
            let line = point - eye;
            line.cross(forward).length().atan2(line.dot(forward)) < config.aim_assist_angle
        };
        if !is_in_use || !point.is_some_and(is_near) {
            return Vec2::ZERO;
        }
        let moved = last.zip(bearing).map(|(last, now)| turn_between(last, now));
        let moved = moved.filter(|moved| moved.length() < FASTEST_FOLLOWED * delta.max(LONGEST_TICK));
        moved.unwrap_or_default() * config.aim_assist_pull - steered * config.aim_assist_slowdown
    }
}
