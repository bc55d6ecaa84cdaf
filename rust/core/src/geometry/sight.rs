use glam::Vec3A;

/// A surface this close to the point is one that the point lies on, as a switch on a wall does.
const SURFACE_TOLERANCE: f32 = 0.01;
/// How deep a thing may have sunk into its floor, and how far off a low ray may then land.
const FLOOR_DEPTH: f32 = 0.05;
const FLOOR_REACH: f32 = 0.75;
const FLOOR_LEAST_UP: f32 = 0.7;

/// Where a ray met a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub position: Vec3A,
    pub normal: Vec3A,
}

impl RayHit {
    /// Whether the surface hides the ray's end, and is not merely what that point rests on.
    pub fn hides(&self, point: Vec3A) -> bool {
        let short_by = self.position - point;
        let is_floor = self.normal.y > FLOOR_LEAST_UP
            && short_by.dot(self.normal) < FLOOR_DEPTH
            && short_by.length() < FLOOR_REACH;
        short_by.length() > SURFACE_TOLERANCE && !is_floor
    }
}
