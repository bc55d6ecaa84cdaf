use glam::Vec2;

use crate::camera::heading::turn_between;
use crate::easing::{Progress, smoothstep};

/// In seconds, from any angle.
const DURATION: f32 = 0.6;

/// A quick turn to behind the player, which they have asked for.
#[derive(Clone, Copy, Debug)]
pub struct Recenter {
    goal: Vec2,
    progress: Progress,
}

impl Recenter {
    pub fn to(goal: Vec2) -> Self {
        Self { goal, progress: Progress::START }
    }

    pub fn is_over(&self) -> bool {
        self.progress.is_over()
    }

    /// Returns the new yaw and pitch. An infinite `delta` is a cut.
    pub fn step(&mut self, angles: Vec2, delta: f32) -> Vec2 {
        let left_before = smoothstep(1.0 - self.progress.share());
        self.progress.advance(DURATION, delta);
        self.goal - turn_between(angles, self.goal) * smoothstep(1.0 - self.progress.share()) / left_before
    }
}
