use std::time::Instant;

use godot::classes::Engine;
use godot::prelude::*;
use sightline_core::clock::RealClock;

use super::diagnostics::LONGEST_STEP;

pub struct Clock {
    unscaled: RealClock,
    last_read: Instant,
}

impl Default for Clock {
    fn default() -> Self {
        Self { unscaled: RealClock::default(), last_read: Instant::now() }
    }
}

impl Clock {
    /// The real seconds that a step of game time has taken. With time stopped, only the wall clock knows.
    pub fn real_time(&mut self, delta: f32) -> f32 {
        let now = Instant::now();
        let by_the_wall = now - std::mem::replace(&mut self.last_read, now);
        let unscaled = self.unscaled.step(delta, Engine::singleton().get_time_scale() as f32);
        unscaled.unwrap_or(by_the_wall.as_secs_f32()).min(LONGEST_STEP as f32)
    }
}
