use glam::{Affine2, Vec2, Vec4};
use godot::classes::RenderingServer;
use godot::prelude::*;
use sightline_core::draw::Mesh;

use crate::binding::ToEngine;

/// A texture comes with the way from a point to its coordinates.
pub fn add_mesh(item: Rid, mesh: &Mesh, texture: Option<(Rid, Affine2)>) {
    if mesh.indices.is_empty() {
        return;
    }
    // From slices, since collecting a packed array calls the engine for each element.
    let packed = |points: &[Vec2]| {
        PackedVector2Array::from(&Vec::from_iter(points.iter().copied().map(Vec2::to_engine))[..])
    };
    let colors =
        PackedColorArray::from(&Vec::from_iter(mesh.colors.iter().copied().map(Vec4::to_engine))[..]);
    let uvs = texture
        .map(|(_, to_uv)| Vec::from_iter(mesh.points.iter().map(|&point| to_uv.transform_point2(point))));
    RenderingServer::singleton()
        .canvas_item_add_triangle_array_ex(
            item,
            &PackedInt32Array::from(&mesh.indices[..]),
            &packed(&mesh.points),
            &colors,
        )
        .uvs(&packed(&uvs.unwrap_or_default()))
        .texture(texture.map_or(Rid::Invalid, |(texture, _)| texture))
        .done();
}
