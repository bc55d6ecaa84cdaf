//! A button that is being held down for something.

/// A release sooner than this was a tap.
const LONGEST_TAP: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub struct Hold {
    elapsed: f64,
    progress: f32,
}

impl Hold {
    /// Returns whether it has lasted `duration`.
    pub fn step(&mut self, delta: f32, duration: f32) -> bool {
        /// Thirty steps of a sixtieth add up to a little less than a half.
        const ROUNDING: f64 = 1e-4;
        let duration = f64::from(duration);
        self.elapsed += f64::from(delta);
        let is_done = self.elapsed + ROUNDING >= duration;
        self.progress = if is_done { 1.0 } else { (self.elapsed / duration) as f32 };
        is_done
    }

    pub fn progress(&self) -> f32 {
        self.progress
    }

    pub fn is_tap(&self) -> bool {
        self.elapsed < LONGEST_TAP
    }
}
