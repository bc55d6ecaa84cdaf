//! One node's share of an actor's bounds.

use std::rc::Rc;

use glam::{Affine3A, Vec3A};
use godot::classes::{
    CollisionPolygon3D, CollisionShape3D, CsgShape3D, HeightMapShape3D, Mesh, MeshInstance3D,
    MultiMeshInstance3D, Shape3D, VisualInstance3D,
};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, BodyPart, Solid};

use super::attachment::Attachment;
use super::grid::{GridBox, is_grid};
use super::meshes::{MeshBox, mesh_box, unless_empty};
use super::skinned::Skinned;
use super::{Reader, surfaces};
use crate::binding::ToGlam;
use crate::world::subtree::Signals;

/// Of a MultiMesh, so many are looked for.
const MOST_INSTANCES: i32 = 24;

pub struct Piece {
    node: Gd<Node3D>,
    kind: Kind,
    /// The mesh that its surface was last read from, kept so that it is not read again.
    outline: Option<Rc<MeshBox>>,
    /// Looked for on first use.
    attachment: Option<Option<Box<Attachment>>>,
}

enum Kind {
    Mesh(Rc<MeshBox>),
    /// `get_aabb()` ignores the pose.
    Skinned(Box<Skinned>),
    /// Sprites, CSG and MultiMesh tell nobody when they change, so they are asked each time.
    Visual(Gd<VisualInstance3D>),
    Grid(GridBox),
    Shape(Gd<CollisionShape3D>),
    Polygon(Gd<CollisionPolygon3D>),
}

impl Piece {
    pub fn geometry(node: &Gd<Node3D>, signals: &mut Signals) -> Option<Self> {
        let kind = match node.clone().try_cast::<MeshInstance3D>() {
            Ok(instance) => match Skinned::of(&instance, signals) {
                Some(skinned) => Kind::Skinned(Box::new(skinned)),
                None => Kind::Mesh(mesh_box(instance.get_mesh()?)),
            },
            Err(node) if is_grid(&node) => Kind::Grid(GridBox::default()),
            Err(node) => Kind::Visual(node.try_cast().ok()?),
        };
        Some(Self { node: node.clone(), kind, outline: None, attachment: None })
    }

    pub fn collision(node: &Gd<Node3D>) -> Option<Self> {
        let kind = node
            .clone()
            .try_cast()
            .map(Kind::Shape)
            .or_else(|node| node.try_cast().map(Kind::Polygon))
            .ok()?;
        Some(Self { node: node.clone(), kind, outline: None, attachment: None })
    }

    /// Collision shapes count only where there is nothing to see.
    #[inline]
    pub fn is_shape(&self) -> bool {
        matches!(self.kind, Kind::Shape(_) | Kind::Polygon(_))
    }

    /// Calls `visit` with each box and its world transform. A parent with its signals blocked says
    /// nothing when a part is freed, so that is allowed for.
    #[inline]
    pub fn visit(&self, reader: &Reader, visit: &mut impl FnMut(Aabb, Affine3A)) {
        let aabb = match &self.kind {
            Kind::Mesh(mesh) => mesh.get(reader.update),
            _ if !self.node.is_instance_valid() => None,
            Kind::Visual(visual) => unless_empty(visual.get_aabb()),
            Kind::Grid(grid) => grid.get(&self.node),
            Kind::Shape(shape) => shape_box(shape),
            Kind::Polygon(polygon) => polygon_box(polygon),
            Kind::Skinned(skinned) => return skinned.visit(reader.poses.of(&self.node), visit),
        };
        if let Some(aabb) = aabb {
            let pose = reader.poses.of(&self.node);
            if !pose.translation.is_nan() {
                visit(aabb, pose);
            }
        }
    }

    /// As a part of a figure, with what sight is tested against. `to_figure` is from the world to its coordinates.
    pub fn as_body_part(
        &mut self,
        figure: InstanceId,
        to_figure: &Affine3A,
        reader: &Reader,
    ) -> Option<(BodyPart, Solid)> {
        let id = self.node.instance_id_unchecked().to_i64();
        if let Kind::Skinned(skinned) = &mut self.kind {
            let part = skinned.as_body_part(id, *to_figure * reader.poses.of(&self.node))?;
            return Some((part, Solid { pose: Affine3A::IDENTITY, aabb: part.bounds, surface: None }));
        }
        let mut found = None;
        self.visit(reader, &mut |aabb, pose| found = Some((aabb, pose)));
        let (aabb, in_world) = found.filter(|_| self.node.is_instance_valid())?;
        let pose = *to_figure * in_world;
        let scale = Vec3A::from_array(Vec3A::AXES.map(|axis| (pose.matrix3 * axis).length()));
        let part = BodyPart::new(id, aabb.transformed(&pose), aabb.half * scale * 2.0);
        let attachment =
            self.attachment.get_or_insert_with(|| Attachment::above(&self.node, figure).map(Box::new));
        let rigged =
            attachment.as_mut().and_then(|on| on.rig(part, aabb, &in_world, to_figure, reader.poses));
        let surface = if let Kind::Mesh(mesh) = &self.kind { mesh.surface(surfaces::of_mesh) } else { None };
        Some((rigged.unwrap_or(part), Solid { pose, aabb, surface }))
    }

    /// Adds what sight is tested against.
    pub fn add_solids(&mut self, reader: &Reader, solids: &mut Vec<Solid>) {
        let first = solids.len();
        self.visit(reader, &mut |aabb, pose| solids.push(Solid { pose, aabb, surface: None }));
        if solids.len() == first || !self.node.is_instance_valid() {
            return;
        }
        let mut keep = |mesh: Gd<Mesh>| self.outline.insert(mesh_box(mesh)).clone();
        solids[first].surface = match &self.kind {
            Kind::Mesh(mesh) => mesh.surface(surfaces::of_mesh),
            Kind::Shape(node) => node
                .get_shape()
                .filter(|shape| !shape.is_dynamic_class_of::<HeightMapShape3D>())
                .and_then(|shape| {
                    keep(shape.get_debug_mesh()?.upcast())
                        .surface(|outline| surfaces::of_shape(&shape, outline))
                }),
            Kind::Visual(visual) => mesh_of(visual).and_then(|mesh| keep(mesh).surface(surfaces::of_mesh)),
            Kind::Skinned(_) | Kind::Grid(_) | Kind::Polygon(_) => None,
        };
        if let Ok(node) = self.node.clone().try_cast::<MultiMeshInstance3D>()
            && let Some(multimesh) = node.get_multimesh()
            && let Some(aabb) = self.outline.as_ref().and_then(|mesh| mesh.get(reader.update))
            && let Some(whole) = solids.pop()
        {
            let visible = multimesh.get_visible_instance_count();
            let count = if visible < 0 { multimesh.get_instance_count() } else { visible };
            let instances = (0..count).step_by((count / MOST_INSTANCES + 1) as usize);
            let poses = instances.map(|index| whole.pose * multimesh.get_instance_transform(index).to_glam());
            solids.extend(poses.map(|pose| Solid { pose, aabb, surface: whole.surface.clone() }));
        }
    }
}

fn mesh_of(visual: &Gd<VisualInstance3D>) -> Option<Gd<Mesh>> {
    match visual.clone().try_cast::<CsgShape3D>() {
        Ok(csg) => csg.get_meshes().get(1)?.try_to().ok(),
        Err(visual) => visual.try_cast::<MultiMeshInstance3D>().ok()?.get_multimesh()?.get_mesh(),
    }
}

/// The engine keeps a shape's debug mesh until the shape changes, and has one for every kind.
pub fn shape_box(node: &Gd<CollisionShape3D>) -> Option<Aabb> {
    box_of_shape(node.get_shape().filter(|_| !node.is_disabled())?)
}

pub(super) fn box_of_shape(shape: Gd<Shape3D>) -> Option<Aabb> {
    match shape.try_cast::<HeightMapShape3D>() {
        Ok(terrain) => Some(terrain_box(&terrain)),
        Err(shape) => unless_empty(shape.get_debug_mesh()?.get_aabb()),
    }
}

/// A terrain's debug mesh takes a second to build.
pub fn terrain_box(terrain: &HeightMapShape3D) -> Aabb {
    let (low, high) = (terrain.get_min_height(), terrain.get_max_height());
    let size =
        Vec3A::new((terrain.get_map_width() - 1) as f32, high - low, (terrain.get_map_depth() - 1) as f32);
    Aabb { centre: Vec3A::Y * low.midpoint(high), half: size * 0.5 }
}

pub fn polygon_box(node: &Gd<CollisionPolygon3D>) -> Option<Aabb> {
    let points = node.get_polygon();
    let flat = Aabb::around(points.as_slice().iter().map(|point| Vec3A::new(point.x, point.y, 0.0)))?;
    (!node.is_disabled()).then(|| Aabb { half: flat.half.with_z(node.get_depth() * 0.5), ..flat })
}
