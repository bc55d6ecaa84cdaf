/// How long one movement between ticks marks the target as moving every frame.
const CONTINUOUS_MEMORY: f32 = 0.5;

/// Tells how much time a target's movement covers.
///
/// Without physics interpolation, a body moves only on ticks. Smoothing it on every frame would
/// make it shiver on screen, so the smoothing steps when the body does.
#[derive(Clone, Debug, Default)]
pub struct TargetClock {
    tick_time: f32,
    continuous_for: f32,
}

impl TargetClock {
    pub fn tick(&mut self, delta: f32) {
        self.tick_time += delta;
    }

    /// The target's time since the last frame.
    pub fn frame(&mut self, delta: f32, moved_before_frame: bool, moved_during_frame: bool) -> f32 {
        let tick_time = std::mem::take(&mut self.tick_time);
        if moved_during_frame || (moved_before_frame && tick_time == 0.0) {
            self.continuous_for = CONTINUOUS_MEMORY;
            return delta;
        }
        self.continuous_for = (self.continuous_for - delta).max(0.0);
        if self.continuous_for > 0.0 { delta } else { tick_time }
    }
}
