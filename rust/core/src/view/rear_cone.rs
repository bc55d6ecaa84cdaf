//! Keeps a marker that is nearly dead behind from leaping between the screen's sides.

use glam::Vec2;

/// The tangent of 4°. Within this of the backward axis, the least turn would swing a marker far.
pub const CONE: f32 = 0.07;
/// A greater move within one update is meant, and is followed.
const LARGEST_TREMOR: f32 = CONE * 0.5;

/// Whether a marker that has stayed within the cone keeps its direction. A slope is its offset from
/// the axis over its distance.
#[inline]
pub fn holds(slope_before: Vec2, slope: Vec2) -> bool {
    slope_before.distance(slope) < LARGEST_TREMOR
}
