//! A body's or an area's collision shapes as plain geometry. This runs no script.

use glam::Vec3A;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CylinderShape3D, HeightMapShape3D, Shape3D, SphereShape3D, WorldBoundaryShape3D,
};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, Form, Volume};

use crate::binding::ToGlam;
use crate::world::bounds::terrain_box;

/// How far a world boundary is taken to reach, in metres.
const BOUNDARY_REACH: f32 = 1e4;

/// Of the shapes that are disabled, or of those that are not. `object` is in the tree.
pub fn volumes_of(object: &Gd<CollisionObject3D>, are_disabled: bool) -> Vec<Volume> {
    let (pose, owners) = (object.get_global_transform().to_glam(), object.get_shape_owners());
    let owners = owners.as_slice().iter().map(|owner| owner.cast_unsigned());
    let volumes =
        owners.filter(|&owner| object.is_shape_owner_disabled(owner) == are_disabled).flat_map(|owner| {
            let pose = pose * object.shape_owner_get_transform(owner).to_glam();
            (0..object.shape_owner_get_shape_count(owner)).filter_map(move |index| {
                Some(Volume { form: form_of(object.shape_owner_get_shape(owner, index)?)?, pose })
            })
        });
    volumes.collect()
}

/// None for a separation ray, which no area notices.
fn form_of(shape: Gd<Shape3D>) -> Option<Form> {
    let points =
        |points: PackedVector3Array| Vec::from_iter(points.as_slice().iter().map(|point| point.to_glam()));
    Some(match_class! { shape,
        shape @ BoxShape3D => Form::Box(Aabb { centre: Vec3A::ZERO, half: shape.get_size().to_glam() * 0.5 }),
        shape @ SphereShape3D => Form::Capsule { half_length: 0.0, radius: shape.get_radius() },
        shape @ CapsuleShape3D => {
            Form::Capsule { half_length: shape.get_height() * 0.5 - shape.get_radius(), radius: shape.get_radius() }
        },
        shape @ CylinderShape3D => Form::Cylinder { half_height: shape.get_height() * 0.5, radius: shape.get_radius() },
        shape @ ConvexPolygonShape3D => Form::Hull(points(shape.get_points())),
        shape @ ConcavePolygonShape3D => Form::Triangles(points(shape.get_faces()).as_chunks().0.to_vec()),
        shape @ HeightMapShape3D => Form::Box(terrain_box(&shape)),
        shape @ WorldBoundaryShape3D => half_space(shape.get_plane())?,
        _ => return None,
    })
}

fn half_space(plane: Plane) -> Option<Form> {
    let up = plane.normal.to_glam().try_normalize()?;
    let (across, along) = up.any_orthonormal_pair();
    let corners = [across, along, -across, -along, -up].map(|way| up * plane.d + way * BOUNDARY_REACH);
    Some(Form::Hull(corners.into()))
}
