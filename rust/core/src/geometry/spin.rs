//! Holds the box of a thing that turns on the spot, such as a coin, still.

use glam::{Affine3A, Mat3A, Vec3A, Vec3Swizzles};

use super::bounds::{Aabb, OrientedBox};
use super::level::Level;

/// In seconds. It may be turned only on physics ticks.
const LONGEST_REST: f32 = 0.25;
/// A single change is a new part, or a cut.
const LEAST_CHANGES: u32 = 3;
/// The middle of a door that swings moves half as far as its edge.
const MOST_WANDERING: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub struct Spin {
    /// These are from the thing's origin, in the axes of the ground.
    corners: Option<[Vec3A; 8]>,
    swept: Option<Aabb>,
    changes: u32,
    rest: f32,
}

impl Spin {
    /// Returns `bounds`, or while they spin the room that they sweep, square to a camera that looks `forward`.
    pub fn step(&mut self, bounds: OrientedBox, level: &Level, forward: Vec3A, delta: f32) -> OrientedBox {
        let origin = bounds.frame.translation;
        let corners = bounds.corners().map(|corner| level.to_level(corner - origin));
        let middle_of = |corners: &[Vec3A; 8]| corners[0].midpoint(corners[7]);
        let (before, middle) = (*self.corners.get_or_insert(corners), middle_of(&corners));
        let moved = corners.iter().zip(before).map(|(now, before)| now.distance(before)).fold(0.0, f32::max);
        self.rest += delta;
        // Rounding grows with the distance from the world's origin.
        if moved > 5e-4 + origin.length() * 1e-6 {
            let is_on_the_spot = (middle - middle_of(&before)).xz().length() < moved * MOST_WANDERING;
            self.changes = if is_on_the_spot { self.changes.saturating_add(1) } else { 0 };
            (self.corners, self.rest) = (Some(corners), 0.0);
        } else if self.rest > LONGEST_REST {
            self.changes = 0;
        }
        if self.changes < LEAST_CHANGES {
            self.swept = None;
            return bounds;
        }
        let reach = |corner: &Vec3A| {
            let (level, height) = ((corner - middle).xz().length(), (corner.y - middle.y).abs());
            Vec3A::new(level, height, level)
        };
        let now = Aabb { centre: middle, half: corners.iter().map(reach).fold(Vec3A::ZERO, Vec3A::max) };
        let swept = *self.swept.insert(self.swept.map_or(now, |swept| swept.union(now)));
        let (ahead, radius) = (level.to_level(forward), swept.half.x.max(swept.half.z));
        let matrix3 =
            level.axes().unwrap_or(Mat3A::IDENTITY) * Mat3A::from_rotation_y(ahead.x.atan2(ahead.z));
        OrientedBox {
            frame: Affine3A { matrix3, translation: origin + level.to_world(swept.centre) },
            local: Aabb { centre: Vec3A::ZERO, half: Vec3A::new(radius, swept.half.y, radius) },
        }
    }
}
