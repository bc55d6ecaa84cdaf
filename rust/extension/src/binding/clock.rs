//! Real time, for what goes on in slow motion.

use std::cell::Cell;

use godot::classes::{Engine, SceneTreeTimer};
use godot::prelude::*;
use sightline_core::clock::RealClock;

use super::diagnostics::LONGEST_STEP;

/// In seconds: thirty years, which still counts in fractions of a microsecond.
const STOPWATCH_SPAN: f64 = 1e9;

#[derive(Default)]
pub struct Clock {
    unscaled: RealClock,
    last_reading: Option<f64>,
}

impl Clock {
    /// The real seconds that a step of game time has taken. For the main thread.
    pub fn real_time(&mut self, delta: f32) -> f32 {
        let now = read_stopwatch();
        let last = std::mem::replace(&mut self.last_reading, now);
        let since_last = now.zip(last).map_or(0.0, |(now, last)| (now - last).max(0.0) as f32);
        let unscaled = self.unscaled.step(delta, Engine::singleton().get_time_scale() as f32);
        unscaled.unwrap_or(since_last).min(LONGEST_STEP as f32)
    }
}

/// With time stopped, only a timer is told how long a frame takes. Unlike the wall clock, it is right at a
/// fixed frame rate too, as when a film is recorded.
fn read_stopwatch() -> Option<f64> {
    thread_local! {
        /// The tree keeps it alive.
        static TIMER: Cell<Option<InstanceId>> = const { Cell::new(None) };
    }
    let known = TIMER.get().and_then(|id| Gd::<SceneTreeTimer>::try_from_instance_id(id).ok());
    let timer = known.or_else(|| {
        let mut tree = Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?;
        tree.create_timer_ex(STOPWATCH_SPAN).ignore_time_scale(true).done()
    })?;
    TIMER.set(Some(timer.instance_id()));
    Some(STOPWATCH_SPAN - timer.get_time_left())
}
