//! Reads the real shapes of meshes and collision shapes.

use glam::Vec3;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, ConcavePolygonShape3D, Mesh, Shape3D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use sightline_core::geometry::Surface;

use crate::binding::ToGlam;

pub fn of_mesh(mesh: &Gd<Mesh>) -> Option<Surface> {
    let array_mesh = mesh.clone().try_cast::<ArrayMesh>().ok();
    // `get_faces` knows every kind of mesh, but builds a tree of the triangles, which takes far longer.
    let is_plain = |surface| {
        array_mesh
            .as_ref()
            .is_some_and(|mesh| mesh.surface_get_primitive_type(surface) == PrimitiveType::TRIANGLES)
    };
    let surfaces = 0..mesh.get_surface_count();
    if surfaces.clone().all(is_plain) {
        of_corners(&surfaces.flat_map(|surface| corners(mesh, surface)).collect::<Vec<_>>())
    } else {
        of_corners(&points(&mesh.get_faces()))
    }
}

/// `outline` is the shape's debug mesh.
pub fn of_shape(shape: &Gd<Shape3D>, outline: &Gd<Mesh>) -> Option<Surface> {
    match shape.clone().try_cast::<ConcavePolygonShape3D>() {
        Ok(trimesh) => of_corners(&points(&trimesh.get_faces())),
        Err(_) if outline.get_surface_count() == 0 => None,
        Err(_) => Surface::of_hull(&corners(outline, 0)),
    }
}

fn of_corners(corners: &[Vec3]) -> Option<Surface> {
    Surface::new(corners.as_chunks().0.iter().copied())
}

fn corners(mesh: &Gd<Mesh>, surface: i32) -> Vec<Vec3> {
    let arrays = mesh.surface_get_arrays(surface);
    let array = |kind: ArrayType| arrays.get(kind.to_index()).unwrap_or_default();
    let vertices = points(&array(ArrayType::VERTEX).try_to().unwrap_or_default());
    match array(ArrayType::INDEX).try_to::<PackedInt32Array>() {
        Ok(indices) if !indices.is_empty() => indices
            .as_slice()
            .iter()
            .map(|&index| *vertices.get(index as usize).unwrap_or(&Vec3::NAN))
            .collect(),
        _ => vertices,
    }
}

fn points(points: &PackedVector3Array) -> Vec<Vec3> {
    points.as_slice().iter().map(|point| point.to_glam().into()).collect()
}
