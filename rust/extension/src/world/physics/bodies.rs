//! Which physics bodies belong to a node.

use glam::Vec3A;
use godot::classes::{
    CharacterBody3D, CollisionObject3D, CsgShape3D, GeometryInstance3D, RigidBody3D, SoftBody3D,
};
use godot::prelude::*;

use crate::binding::{ToGlam, lineage};
use crate::world::bounds::shape_box;
use crate::world::bounds::unless_empty;
use crate::world::subtree::{Signals, Subtree};

/// How far a collision shape may stand out from its mesh, as a share of the mesh's half-length.
const LOOSEST_FIT: f32 = 1.1;
/// A node with more children than this is a holder of props, and so many of them stand for it.
const MOST_PARTS: i32 = 32;

/// The character or vehicle that a node is part of, or else the node. A head or a camera mount
/// stands for the whole figure; a thing placed under the level's StaticBody3D does not.
pub fn actor_of(node: &Gd<Node>) -> Gd<Node> {
    let moves_itself = |node: &Gd<Node>| {
        node.is_dynamic_class_of::<CharacterBody3D>() || node.is_dynamic_class_of::<RigidBody3D>()
    };
    lineage(node.clone()).find(moves_itself).unwrap_or_else(|| node.clone())
}

/// Whether meeting `collider` at `point` is meeting `node`. A body above it in the tree may be a
/// crate's or a whole level's, so that counts only where the node itself is, and if it `fits`.
pub fn is_own_body(collider: &Gd<Node>, point: Vec3A, node: &Gd<Node>, fits: impl FnOnce() -> bool) -> bool {
    let is_within = |root: &Gd<Node>| collider == root || root.is_ancestor_of(collider);
    if is_within(node) {
        return true;
    }
    let actor = actor_of(node);
    let is_of_actor = is_within(&actor);
    if is_of_actor && actor.is_dynamic_class_of::<CharacterBody3D>() {
        return true;
    }
    (is_of_actor || collider.is_ancestor_of(node))
        && is_at(node, point).map_or(is_of_actor, |is_at| is_at && fits())
}

/// Whether a point is roughly within a node's own box or a child's. None if they have none.
fn is_at(node: &Gd<Node>, point: Vec3A) -> Option<bool> {
    let count = node.get_child_count();
    let children =
        (0..count).step_by(((count - 1) / MOST_PARTS + 1) as usize).filter_map(|index| node.get_child(index));
    let verdicts = std::iter::once(node.clone()).chain(children).filter_map(|part| {
        let part = part.try_cast::<Node3D>().ok().filter(|part| part.is_inside_tree())?;
        let aabb = match part.clone().try_cast::<GeometryInstance3D>() {
            Ok(geometry) => unless_empty(geometry.get_aabb()),
            Err(part) => shape_box(&part.try_cast().ok()?),
        }?;
        let aabb = aabb.transformed(&part.get_global_transform().to_glam());
        Some((point - aabb.centre).abs().cmple(aabb.half + aabb.half.max_element() * LOOSEST_FIT).all())
    });
    verdicts.reduce(|any, this| any || this)
}

/// The bodies under some nodes, for a query to pass through.
#[derive(Default)]
pub struct Exclusions {
    subtrees: Vec<Subtree<Rid>>,
    rids: Option<Array<Rid>>,
}

impl Exclusions {
    /// Returns the bodies, and whether they may have changed.
    pub fn under(&mut self, roots: impl Iterator<Item = Gd<Node>> + Clone) -> (&Array<Rid>, bool) {
        let count = roots.clone().count();
        let mut has_changed = self.subtrees.len() != count;
        self.subtrees.resize_with(count, Subtree::default);
        for (subtree, root) in self.subtrees.iter_mut().zip(roots) {
            has_changed |= subtree.refresh(root.instance_id(), usize::MAX, body_of);
        }
        if has_changed {
            self.rids = Some(self.subtrees.iter().flat_map(Subtree::items).copied().collect());
        }
        (self.rids.get_or_insert_default(), has_changed)
    }
}

fn body_of(node: &Gd<Node>, signals: &mut Signals) -> Option<Rid> {
    /// CSG has no public way to its body.
    const CSG_BODY: &str = "_get_root_collision_instance";
    if let Ok(body) = node.clone().try_cast::<CollisionObject3D>() {
        Some(body.get_rid())
    } else if let Ok(body) = node.clone().try_cast::<SoftBody3D>() {
        Some(body.get_physics_rid())
    } else {
        let mut shape =
            node.clone().try_cast::<CsgShape3D>().ok().filter(|shape| shape.has_method(CSG_BODY))?;
        // Its body is made anew on entering the tree, and when `use_collision` is set.
        signals.on(&shape, "tree_entered");
        signals.on(&shape, "property_list_changed");
        shape.call(CSG_BODY, &[]).try_to().ok()
    }
}
