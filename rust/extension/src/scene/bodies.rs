//! Which physics bodies belong to a node.

use glam::Vec3A;
use godot::classes::{
    CharacterBody3D, CollisionObject3D, CsgShape3D, GeometryInstance3D, RigidBody3D, SoftBody3D,
};
use godot::prelude::*;

use super::meshes::unless_empty;
use super::part::shape_box;
use super::subtree::watch_subtree;
use crate::support::{ToGlam, Watch, lineage};

/// How far a collision shape may stand out from its mesh, as a share of the mesh's half-length.
const LOOSEST_FIT: f32 = 1.1;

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
    let children = node.get_children();
    let verdicts = std::iter::once(node.clone()).chain(children.iter_shared()).filter_map(|part| {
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
    roots: Vec<InstanceId>,
    watch: Watch,
    rids: Option<Array<Rid>>,
}

impl Exclusions {
    /// Walks the subtrees again only after a change. Returns the bodies, and whether it did.
    pub fn under(&mut self, roots: impl Iterator<Item = Gd<Node>> + Clone) -> (&Array<Rid>, bool) {
        let ids = roots.clone().map(|root| root.instance_id());
        if !ids.clone().eq(self.roots.iter().copied()) {
            self.roots = ids.collect();
            self.watch.invalidate();
        }
        let is_stale = self.watch.take_stale();
        if is_stale {
            let mut rids = Array::new();
            for root in roots {
                watch_subtree(root, &mut self.watch, |node, watch| rids.extend(body_of(node, watch)));
            }
            self.rids = Some(rids);
        }
        (self.rids.get_or_insert_default(), is_stale)
    }
}

fn body_of(node: &Gd<Node>, watch: &mut Watch) -> Option<Rid> {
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
        watch.on(&shape, "tree_entered");
        watch.on(&shape, "property_list_changed");
        shape.call(CSG_BODY, &[]).try_to().ok()
    }
}
