//! The bounds of a node, kept right as its parts move, appear and vanish.

use glam::{Affine3A, Vec3A};
use godot::classes::{
    CollisionObject3D, CpuParticles3D, CsgShape3D, GeometryInstance3D, GpuParticles3D, Label3D, PhysicsBody3D,
};
use godot::prelude::*;
use sightline_core::focus::Solid;
use sightline_core::geometry::{Aabb, OrientedBox, bulk};

use super::Poses;
use super::meshes::Meshes;
use super::part::Part;
use super::subtree::watch_subtree;
use crate::support::Watch;

/// What the bounds read in one update have in common.
#[derive(Default)]
pub struct Reader {
    pub poses: Poses,
    pub(super) update: u64,
    pub(super) meshes: Meshes,
}

impl Reader {
    /// `node` is any node in the tree.
    pub fn begin_update(&mut self, node: &Node) {
        self.poses = Poses::of_tree(node);
        self.update += 1;
    }
}

/// The list of a node's parts. The subtree is walked only after a signal says that it has changed.
///
/// Reading it may run scripts.
#[derive(Default)]
pub struct Bounds {
    /// The node, and whether its descendants count.
    subject: Option<(InstanceId, bool)>,
    watch: Watch,
    geometry: Vec<Part>,
    shapes: Vec<Part>,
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
        self.geometry.iter_mut().for_each(|part| part.add_solids(reader, &mut solids));
        if solids.is_empty() {
            self.shapes.iter_mut().for_each(|part| part.add_solids(reader, &mut solids));
        }
        solids
    }

    #[inline]
    fn visit(
        &mut self,
        node: &Gd<Node3D>,
        with_descendants: bool,
        reader: &mut Reader,
        mut visit: impl FnMut(Aabb, Affine3A),
    ) {
        let subject = Some((node.instance_id_unchecked(), with_descendants));
        if std::mem::replace(&mut self.subject, subject) != subject {
            self.watch.invalidate();
        }
        // Reading a mesh may run a script, so the node may have been freed since its last box.
        if self.watch.take_stale() && node.is_instance_valid() {
            self.list_parts(node, with_descendants, &mut reader.meshes);
        }
        let mut found = false;
        for parts in [&self.geometry, &self.shapes] {
            for part in parts {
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

    #[cold]
    fn list_parts(&mut self, root: &Gd<Node3D>, with_descendants: bool, meshes: &mut Meshes) {
        // The old lists live until the new ones are made, so that what they share is not read again.
        let (mut geometry, mut shapes) = (Vec::new(), Vec::new());
        let mut consider = |node: &Gd<Node>, watch: &mut Watch| {
            let Ok(node) = node.clone().try_cast::<Node3D>() else { return };
            // A handler may ask in the middle of a scene's entering or leaving.
            if !node.is_inside_tree() {
                return watch.invalidate();
            }
            watch.on(&node, "tree_exiting");
            let is_root = node == *root;
            if node.is_dynamic_class_of::<GeometryInstance3D>()
                && (is_root || (with_descendants && is_solid(&node)))
            {
                // Setting a mesh changes the list of surface materials, and that is the only sign of it.
                watch.on(&node, "property_list_changed");
                watch.on(&node, "visibility_changed");
                geometry.extend(node.is_visible_in_tree().then(|| Part::geometry(&node, meshes)).flatten());
            } else if is_root || belongs_to_body(&node, root) {
                shapes.extend(Part::collision(&node));
            }
        };
        // Visibility that changes outside the tree raises no signal.
        self.watch.on(root, "tree_entered");
        if with_descendants {
            watch_subtree(root.clone().upcast(), &mut self.watch, consider);
        } else {
            self.watch.on(root, "child_order_changed");
            for node in std::iter::once(root.clone().upcast()).chain(root.get_children().iter_shared()) {
                consider(&node, &mut self.watch);
            }
        }
        (self.geometry, self.shapes) = (geometry, shapes);
    }
}

/// A CSG root's box already allows for its children, some of which are holes.
fn is_solid(node: &Gd<Node3D>) -> bool {
    let is_effect = node.is_dynamic_class_of::<Label3D>()
        || node.is_dynamic_class_of::<GpuParticles3D>()
        || node.is_dynamic_class_of::<CpuParticles3D>();
    !is_effect && node.clone().try_cast::<CsgShape3D>().ok().is_none_or(|shape| shape.is_root_shape())
}

/// An area below the root is a sensor, such as a guard's hearing, and no part of the figure.
fn belongs_to_body(shape: &Gd<Node3D>, root: &Gd<Node3D>) -> bool {
    shape.get_parent().is_some_and(|parent| {
        parent.is_dynamic_class_of::<PhysicsBody3D>()
            || (parent.instance_id() == root.instance_id()
                && parent.is_dynamic_class_of::<CollisionObject3D>())
    })
}
