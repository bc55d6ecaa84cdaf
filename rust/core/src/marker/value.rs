//! A marker's value, and what it remembers of its last change. Times are in seconds, by the set's clock.

use glam::FloatExt;

const DRAIN_TIME: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    pub now: f32,
    changed_at: Option<f64>,
    /// Where the trail was at the last loss, and when that was.
    loss: (f32, f64),
}

impl Value {
    /// With no past.
    pub fn new(now: f32) -> Self {
        Self { now, ..Self::default() }
    }

    pub fn change(&mut self, value: f32, clock: f64, trail_delay: f32) {
        let trail = self.trail(clock, trail_delay);
        if value < self.now {
            self.loss = (trail, clock);
        } else if value >= trail {
            self.loss.0 = 0.0;
        }
        if std::mem::replace(&mut self.now, value) != value {
            self.changed_at = Some(clock);
        }
    }

    /// The value, with what it has just lost.
    #[inline]
    pub fn trail(&self, clock: f64, delay: f32) -> f32 {
        let drained = ((clock - self.loss.1) as f32 - delay) / DRAIN_TIME;
        if drained >= 1.0 { self.now } else { self.loss.0.lerp(self.now, drained.max(0.0)).max(self.now) }
    }

    pub fn has_changed_within(&self, clock: f64, seconds: f32) -> bool {
        self.changed_at.is_some_and(|time| clock - time < seconds.into())
    }
}
