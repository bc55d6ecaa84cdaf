//! What the crosshair is on, for a shot that the player fires and not the camera.
//!
//! What stands between the camera and the player is passed over. But a wall alongside, or an enemy at the player's
//! shoulder, may be met before the ray is level with them. Those are told by their being beside the player too.

use glam::Vec3A;

use crate::geometry::RayHit;

const MOST_SURFACES: usize = 8;
/// In metres.
const STEP_PAST: f32 = 0.005;
const FLATNESS: f32 = 0.03;
/// The cosine of the angle within which two surfaces face one way.
const SAME_FACING: f32 = 0.99;

/// A ray's hit, with whatever else the engine says of it.
#[derive(Clone, Debug)]
pub struct BodyHit<T> {
    pub surface: RayHit,
    /// Tells one body from another.
    pub body: u64,
    pub details: T,
}

/// The ray is from `eye` along `forward`, for `reach` metres. `cast` ignores a shape that it starts in.
pub fn crosshair_hit<T>(
    (eye, forward): (Vec3A, Vec3A),
    reach: f32,
    head: Vec3A,
    mut cast: impl FnMut(Vec3A, Vec3A) -> Option<BodyHit<T>>,
) -> Option<BodyHit<T>> {
    let depth = (head - eye).dot(forward).max(0.0);
    let (abreast, start) = (eye + forward * depth, eye + forward * depth.min(reach));
    let beside = all_hits(head, abreast, &mut cast);
    let mut behind = if beside.is_empty() { Vec::new() } else { all_hits(eye, start, &mut cast) };
    // A wall may be many bodies, and a whole level one.
    let of_same_wall =
        behind.iter().position(|hit| beside.iter().any(|near| is_flush(hit.surface, near.surface)));
    let of_same_body = || behind.iter().rposition(|hit| beside.iter().any(|near| near.body == hit.body));
    match of_same_wall.or_else(of_same_body) {
        Some(index) => Some(behind.swap_remove(index)),
        None => cast(start, eye + forward * reach),
    }
}

fn all_hits<T>(
    mut from: Vec3A,
    to: Vec3A,
    cast: &mut impl FnMut(Vec3A, Vec3A) -> Option<BodyHit<T>>,
) -> Vec<BodyHit<T>> {
    let hits = std::iter::from_fn(|| {
        let hit = cast(from, to)?;
        from = hit.surface.position.move_towards(to, STEP_PAST);
        Some(hit)
    });
    hits.take(MOST_SURFACES).collect()
}

fn is_flush(a: RayHit, b: RayHit) -> bool {
    a.normal.dot(b.normal) > SAME_FACING && (a.position - b.position).dot(b.normal).abs() < FLATNESS
}
