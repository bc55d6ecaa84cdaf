//! Each moment is planned in its turn, so the goal comes in by steps, fifteen a second. Close to the head, that is a shiver.

use super::forecast::LOOKS;
use crate::camera::fit::{Measures, WHOLE};

/// The present, and each moment ahead.
pub const TURNS: usize = LOOKS.len() + 1;
/// A larger step is no shiver, and must not wait. In metres or radians.
const MOST_LAG: f32 = 0.06;

/// The goal in each turn of the last round. Their mean has no steps.
#[derive(Clone, Debug)]
pub struct Ramp([Measures; TURNS]);

impl Default for Ramp {
    fn default() -> Self {
        Self([WHOLE; TURNS])
    }
}

impl Ramp {
    /// `turns` are the last that had been taken before this step, and the last that has been now.
    pub fn smooth(&mut self, goal: Measures, kept: Measures, [mut turn, last]: [usize; 2]) -> Measures {
        while turn != last {
            turn = (turn + 1) % TURNS;
            self.0[turn] = goal.min(kept);
        }
        let mean = self.0.iter().sum::<Measures>() / TURNS as f32;
        goal.max(mean.min(kept).min(goal + MOST_LAG))
    }
}
