use glam::{Vec3A, Vec3Swizzles};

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
    /// The box round all that is in reach.
    pub fn surroundings(&self) -> Aabb {
        Aabb { centre: self.gaze.origin, half: Vec3A::splat(self.reach) }
    }

    /// Whether a sphere is within `margin` of being in reach.
    #[inline]
    pub fn is_near(&self, centre: Vec3A, radius: f32, margin: f32) -> bool {
        centre.distance_squared(self.gaze.origin) <= (self.reach + radius + margin).powi(2)
    }

    /// For a sphere that holds all of a box.
    #[inline]
    pub fn passes(&self, centre: Vec3A, radius: f32) -> bool {
        let radius = radius + 1e-3;
        if !centre.is_finite() || !self.is_near(centre, radius, 0.0) {
            return false;
        }
        let bearing = self.gaze.bearing(centre);
        self.cos <= 0.0 || bearing.xy().length() * self.cos - bearing.z * self.sin <= radius
    }
}
