use glam::Vec3Swizzles;

use super::{Gaze, Measure};
use crate::geometry::Aabb;

/// How far and how wide to look.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub reach: f32,
    pub max_angle: f32,
}

impl Scope {
    pub fn holds(&self, measure: &Measure) -> bool {
        measure.distance <= self.reach && measure.angle <= self.max_angle && !measure.is_behind_origin
    }
}

/// A quick test that passes everything that its [`Scope`] holds, and little else.
#[derive(Clone, Copy, Debug)]
pub struct Sieve {
    gaze: Gaze,
    reach: f32,
    sin: f32,
    cos: f32,
}

impl Gaze {
    pub fn sieve(&self, scope: Scope) -> Sieve {
        let (sin, cos) = if self.nearness.is_some() { (0.0, -1.0) } else { scope.max_angle.sin_cos() };
        Sieve { gaze: *self, reach: scope.reach, sin, cos }
    }
}

impl Sieve {
    /// `bounds` is in the world's axes.
    #[inline]
    pub fn passes(&self, bounds: Aabb) -> bool {
        // A box in any other axes around the same parts fits in this sphere.
        let radius = bounds.half.length() * 3f32.sqrt() + 1e-3;
        let distance = bounds.centre.distance(self.gaze.origin);
        if !distance.is_finite() || distance > self.reach + radius {
            return false;
        }
        let bearing = self.gaze.bearing(bounds.centre);
        self.cos <= 0.0 || bearing.xy().length() * self.cos - bearing.z * self.sin <= radius
    }
}
