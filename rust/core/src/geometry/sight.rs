use glam::Vec3A;

/// A surface this close to the point is one that the point lies on, as a switch on a wall does.
const SURFACE_TOLERANCE: f32 = 0.01;
/// The same for a point that is known to be on the outside of its thing.
const SKIN_TOLERANCE: f32 = 0.007;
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
        self.position.distance(point) > SURFACE_TOLERANCE && !self.is_floor_of(point, point)
    }

    /// The same for a point on the surface of a thing, whose middle says how deep it has sunk.
    pub fn hides_part(&self, point: Vec3A, middle: Vec3A) -> bool {
        self.position.distance(point) > SKIN_TOLERANCE && !self.is_floor_of(point, middle)
    }

    fn is_floor_of(&self, point: Vec3A, middle: Vec3A) -> bool {
        let depth = |point: Vec3A| (self.position - point).dot(self.normal);
        self.normal.y > FLOOR_LEAST_UP
            && depth(point).max(depth(middle)) < FLOOR_DEPTH
            && self.position.distance(point) < FLOOR_REACH
    }
}
