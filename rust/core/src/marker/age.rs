//! How a marker changes as it grows old.

use glam::Vec2;

use super::curve::BakedCurve;
use super::style::Style;

/// Far beyond any screen, and small enough to square.
const FARTHEST_DRIFT: Vec2 = Vec2::splat(1e6);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aging {
    pub scale: f32,
    pub alpha: f32,
    pub drift: Vec2,
}

impl Style {
    /// `age` is in seconds.
    pub fn at_age(&self, age: f64) -> Aging {
        let age = if self.age_loop { age % f64::from(self.age_time) } else { age } as f32;
        let sample = |curve: &Option<BakedCurve>| {
            curve.as_ref().map_or(1.0, |curve| curve.sample(age / self.age_time))
        };
        Aging {
            scale: sample(&self.age_scale_curve),
            alpha: sample(&self.age_alpha_curve).min(1.0),
            drift: (self.drift * age).clamp(-FARTHEST_DRIFT, FARTHEST_DRIFT),
        }
    }
}
