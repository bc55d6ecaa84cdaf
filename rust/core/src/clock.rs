//! Real time, worked out from the engine's scaled time, which is steadier than a wall clock's.

#[derive(Clone, Debug)]
pub struct RealClock {
    last_scale: f32,
    last_delta: f32,
}

impl Default for RealClock {
    fn default() -> Self {
        Self { last_scale: f32::NAN, last_delta: 0.0 }
    }
}

impl RealClock {
    /// None while time is stopped.
    ///
    /// A game may change the scale after `delta` was worked out, as for a hit-stop. Of the old scale and the
    /// new, the right one is that which keeps the frame rate steady.
    pub fn step(&mut self, delta: f32, scale: f32) -> Option<f32> {
        let last_scale = std::mem::replace(&mut self.last_scale, scale);
        if delta == 0.0 {
            return (scale > 0.0 && last_scale != 0.0).then_some(0.0);
        }
        let deltas =
            [delta / scale, delta / last_scale].into_iter().filter(|real| real.is_finite() && *real > 0.0);
        let unsteadiness = |real: &f32| (real / self.last_delta).ln().abs();
        self.last_delta = deltas.min_by(|a, b| unsteadiness(a).total_cmp(&unsteadiness(b)))?;
        Some(self.last_delta)
    }
}
