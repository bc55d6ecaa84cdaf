//! The bounds of a node, kept right as its parts move, appear and vanish.

use glam::{Affine3A, Vec3, Vec3A};
use godot::classes::{
    CollisionObject3D, CpuParticles3D, CsgShape3D, GeometryInstance3D, GpuParticles3D, Label3D, PhysicsBody3D,
};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, BodyPart, Level, OrientedBox, Solid, bulk};
use sightline_core::marker::Anchoring;

use super::grid::is_grid;
use super::piece::Piece;
use super::reader::Reader;
use crate::world::subtree::{Signals, Subtree};

/// The list of a node's parts. A node is read again only after a signal says that it has changed.
///
/// Reading it may run scripts.
#[derive(Default)]
pub struct Bounds {
    parts: Subtree<Piece>,
}

impl Bounds {
    /// In the world's axes. `node` is in the tree. With no bounds at all, its origin.
    #[inline]
    pub fn world_box(&mut self, node: &Gd<Node3D>, with_descendants: bool, reader: &mut Reader) -> Aabb {
        let mut whole: Option<Aabb> = None;
        self.visit(node, with_descendants, reader, |aabb, pose| {
            let aabb = aabb.transformed(&pose);
            whole = Some(whole.map_or(aabb, |whole| whole.union(aabb)));
        });
        whole.filter(|whole| whole.is_finite()).unwrap_or_else(|| Aabb::point(reader.poses.position_of(node)))
    }

    /// The same, in the axes of the ground.
    #[inline]
    pub fn upright_box(
        &mut self,
        node: &Gd<Node3D>,
        with_descendants: bool,
        level: &Level,
        reader: &mut Reader,
    ) -> OrientedBox {
        let Some(matrix3) = level.axes() else {
            return OrientedBox {
                frame: Affine3A::IDENTITY,
                local: self.world_box(node, with_descendants, reader),
            };
        };
        let mut enclosure =
            OrientedBox::enclosure(&Affine3A { matrix3, translation: reader.poses.position_of(node) });
        self.visit(node, with_descendants, reader, |aabb, pose| enclosure.add(aabb, &pose));
        enclosure.finish()
    }

    /// The same, in the node's own axes.
    pub fn oriented_box(
        &mut self,
        node: &Gd<Node3D>,
        with_descendants: bool,
        reader: &mut Reader,
    ) -> OrientedBox {
        let mut enclosure = OrientedBox::enclosure(&reader.poses.of(node));
        self.visit(node, with_descendants, reader, |aabb, pose| enclosure.add(aabb, &pose));
        enclosure.finish()
    }

    /// The point that a marker is on, and its footprint if it needs one. `origin` is its target's.
    #[inline]
    pub fn anchor(
        &mut self,
        node: &Gd<Node3D>,
        origin: Vec3,
        anchoring: Anchoring,
        level: &Level,
        reader: &mut Reader,
    ) -> (Vec3, Option<OrientedBox>) {
        let with_descendants = anchoring.mode.includes_descendants();
        let upright_box =
            anchoring.mode.uses_world_box().then(|| self.upright_box(node, with_descendants, level, reader));
        let footprint = anchoring.needs_footprint.then(|| self.oriented_box(node, with_descendants, reader));
        (anchoring.anchor(origin, upright_box, footprint), footprint)
    }

    /// The world box of its bulkiest parts alone, if it has any parts.
    pub fn bulk(&mut self, node: &Gd<Node3D>, with_descendants: bool, reader: &mut Reader) -> Option<Aabb> {
        /// A sprite has no volume, but one may still be bulkier than another.
        const THINNEST: Vec3A = Vec3A::splat(0.01);
        let mut parts = Vec::new();
        self.visit(node, with_descendants, reader, |aabb, pose| {
            let volume = aabb.half.max(THINNEST).element_product() * pose.matrix3.determinant().abs();
            parts.push((aabb.transformed(&pose), volume));
        });
        bulk(&parts)
    }

    /// The parts that the last box was made of.
    pub fn solids(&mut self, reader: &mut Reader) -> Vec<Solid> {
        let mut solids = Vec::new();
        for of_shapes in [false, true] {
            if solids.is_empty() {
                let parts = self.parts.items_mut().iter_mut().filter(|part| part.is_shape() == of_shapes);
                parts.for_each(|part| part.add_solids(reader, &mut solids));
            }
        }
        solids
    }

    /// Its parts, in the coordinates that `to_figure` leads to. They have been refreshed.
    pub(super) fn body_parts(
        &mut self,
        figure: InstanceId,
        to_figure: &Affine3A,
        reader: &Reader,
    ) -> Vec<(BodyPart, Solid)> {
        let mut parts = Vec::new();
        for of_shapes in [false, true] {
            if parts.is_empty() {
                let pieces = self.parts.items_mut().iter_mut().filter(|part| part.is_shape() == of_shapes);
                parts.extend(pieces.filter_map(|piece| piece.as_body_part(figure, to_figure, reader)));
            }
        }
        parts
    }

    #[inline]
    pub(super) fn is_current(&self, node: InstanceId) -> bool {
        self.parts.is_current(node)
    }

    /// Returns whether its parts may have changed.
    #[inline]
    pub(super) fn refresh(&mut self, node: &Gd<Node3D>, with_descendants: bool) -> bool {
        // Reading a mesh may run a script, so the node may have been freed since its last box.
        let root = node.instance_id_unchecked();
        self.parts.refresh(root, if with_descendants { usize::MAX } else { 1 }, |node, signals| {
            part_of(node, root, with_descendants, signals)
        })
    }

    #[inline]
    fn visit(
        &mut self,
        node: &Gd<Node3D>,
        with_descendants: bool,
        reader: &mut Reader,
        mut visit: impl FnMut(Aabb, Affine3A),
    ) {
        self.refresh(node, with_descendants);
        let mut found = false;
        for of_shapes in [false, true] {
            for part in self.parts.items().iter().filter(|part| part.is_shape() == of_shapes) {
                part.visit(reader, &mut |aabb, pose| {
                    found = true;
                    visit(aabb, pose);
                });
            }
            if found {
                break;
            }
        }
    }
}

fn part_of(
    node: &Gd<Node>,
    root: InstanceId,
    with_descendants: bool,
    signals: &mut Signals,
) -> Option<Piece> {
    let node = node.clone().try_cast::<Node3D>().ok()?;
    let is_root = node.instance_id() == root;
    let is_drawn = node.is_dynamic_class_of::<GeometryInstance3D>() || is_grid(&node);
    if is_drawn && (is_root || (with_descendants && is_solid(&node))) {
        // Setting a mesh changes the list of surface materials, and that is the only sign of it.
        signals.on(&node, "property_list_changed");
        signals.on(&node, "visibility_changed");
        node.is_visible_in_tree().then(|| Piece::geometry(&node, signals))?
    } else {
        (is_root || belongs_to_body(&node, root)).then(|| Piece::collision(&node))?
    }
}

/// A CSG root's box already allows for its children, some of which are holes.
pub fn is_solid(node: &Gd<Node3D>) -> bool {
    let is_effect = node.is_dynamic_class_of::<Label3D>()
        || node.is_dynamic_class_of::<GpuParticles3D>()
        || node.is_dynamic_class_of::<CpuParticles3D>();
    !is_effect && node.clone().try_cast::<CsgShape3D>().ok().is_none_or(|shape| shape.is_root_shape())
}

/// An area below the root is a sensor, such as a guard's hearing, and no part of the figure.
fn belongs_to_body(shape: &Gd<Node3D>, root: InstanceId) -> bool {
    shape.get_parent().is_some_and(|parent| {
        parent.is_dynamic_class_of::<PhysicsBody3D>()
            || (parent.instance_id() == root && parent.is_dynamic_class_of::<CollisionObject3D>())
    })
}
