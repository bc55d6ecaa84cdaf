use crate::easing::decay;

/// In metres a second. The top of a jump is slower than this too, but only for a moment.
const STEADY_SPEED: f32 = 0.3;
const STEADY_TIME: f32 = 0.25;
const SETTLING_HALF_LIFE: f32 = 0.15;

/// Holds the pivot's height through a jump.
#[derive(Clone, Debug, Default)]
pub struct DeadZone {
    steady_for: f32,
}

impl DeadZone {
    /// Returns the change in the slack.
    pub fn step(&mut self, slack: &mut f32, rise: f32, size: f32, delta: f32) -> f32 {
        self.steady_for = if rise.abs() <= STEADY_SPEED * delta { self.steady_for + delta } else { 0.0 };
        let settling_time = (self.steady_for - STEADY_TIME).max(0.0);
        self.steady_for = self.steady_for.min(STEADY_TIME);
        let before = *slack;
        *slack = (before - rise).clamp(-size, size) * decay(SETTLING_HALF_LIFE, settling_time);
        *slack - before
    }
}
