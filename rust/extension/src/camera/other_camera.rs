//! Reads the camera that a blend is from or to.

use glam::{Quat, Vec3A};
use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::camera::Pose;
use sightline_core::geometry::{LensKind, rotation_of};

use crate::world::{Poses, Viewer, lens_of};

/// Beyond this many metres, sweeps toward it would not be finite.
const FARTHEST: f32 = 1e12;

/// The pose that would give `own` the picture that `other` has, unless that is no longer in the same viewport.
/// `fov` and `up` stand in where `other` has none.
pub fn pose_of(other: &Gd<Camera3D>, own: &Gd<Camera3D>, fov: f32, up: Vec3A) -> Option<Pose> {
    if !other.is_inside_tree() || other.get_viewport() != own.get_viewport() {
        return None;
    }
    let transform = Poses::of_tree(other).of(&other.clone().upcast());
    let axes = rotation_of(&transform);
    let offset =
        Vec3A::new(other.get_h_offset() - own.get_h_offset(), other.get_v_offset() - own.get_v_offset(), 0.0);
    let position = transform.translation + axes * offset;
    let lens = lens_of(other);
    let fov = match (lens.kind, lens_of(own).keep_width) {
        (LensKind::Orthographic { .. }, _) => fov,
        (LensKind::Perspective { .. }, keep_width) if keep_width == lens.keep_width => other.get_fov(),
        (_, keep_width) => 2.0 * lens.half_picture(1.0)[usize::from(!keep_width)].atan().to_degrees(),
    };
    let up = Viewer::of(other).map_or(up, |viewer| viewer.up);
    (position.length() < FARTHEST && fov.is_normal()).then(|| Pose {
        position,
        rotation: Quat::from_mat3a(&axes).normalize(),
        fov,
        up,
    })
}
