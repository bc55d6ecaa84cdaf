//! Keeps a marker that is nearly dead behind from leaping between the screen's sides.

use glam::Vec2;

/// The tangent of 4°. Within this of the backward axis, the least turn would swing a marker far.
pub const CONE: f32 = 0.07;
/// A greater move within one update is meant, and is followed.
const LARGEST_TREMOR: f32 = CONE * 0.5;

/// Where a target was within the cone in the last update, if it was.
#[derive(Clone, Copy, Debug, Default)]
pub struct Astern(Option<Vec2>);

impl Astern {
    /// Whether a marker keeps its direction. `slope` is its offset from the axis over its distance.
    #[inline]
    pub fn holds(&mut self, slope: Option<Vec2>) -> bool {
        let before = std::mem::replace(&mut self.0, slope);
        before.zip(slope).is_some_and(|(before, now)| before.distance(now) < LARGEST_TREMOR)
    }
}
