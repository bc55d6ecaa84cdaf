//! Which physics bodies belong to a node.

use std::rc::Rc;

use glam::Vec3A;
use godot::builtin::AnyDictionary;
use godot::classes::{
    AnimatableBody3D, CharacterBody3D, CollisionObject3D, CsgShape3D, GeometryInstance3D, RigidBody3D,
    SoftBody3D,
};
use godot::prelude::*;

use crate::binding::{ToGlam, lineage};
use crate::world::bounds::{is_grid, shape_box, unless_empty};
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

/// Whether a body is a character's, or a part that one carries.
pub fn is_character(collider: &Gd<Node>) -> bool {
    actor_of(collider).is_dynamic_class_of::<CharacterBody3D>()
}

/// Whether a body is scenery that moves: a lift, a wagon, a crate.
pub fn is_made_to_move(body: &Gd<Node>) -> bool {
    body.is_dynamic_class_of::<AnimatableBody3D>() || body.is_dynamic_class_of::<RigidBody3D>()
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

pub fn collider_of(hit: &AnyDictionary) -> Option<Gd<Node>> {
    hit.get("collider")?.try_to().ok()
}

/// Says of a body whether queries are to go on through it.
pub type Passes = dyn Fn(&Gd<Node>) -> bool;

/// The bodies that a query passes through.
#[derive(Default)]
pub struct Excluded {
    pub bodies: Array<Rid>,
    /// A GridMap does not tell its bodies, so those are learnt as queries meet them.
    grids: Vec<InstanceId>,
    /// So are those that this says yes to, which may be a whole forest.
    pub rule: Option<Rc<Passes>>,
}

impl Clone for Excluded {
    /// Each query learns for itself.
    fn clone(&self) -> Self {
        Self { bodies: self.bodies.duplicate_shallow(), grids: self.grids.clone(), rule: self.rule.clone() }
    }
}

impl Excluded {
    pub fn has_more_to_learn(&self) -> bool {
        !self.grids.is_empty() || self.rule.is_some()
    }

    /// Returns whether a query's result is of a body that it should have passed through, and now will.
    pub fn learn(&mut self, hit: &AnyDictionary) -> bool {
        let is_of_grid = |id: Variant| id.try_to().is_ok_and(|id| self.grids.contains(&id));
        let is_ruled_out = |rule: &Rc<Passes>| collider_of(hit).is_some_and(|collider| rule(&collider));
        let is_unwanted = (!self.grids.is_empty() && hit.get("collider_id").is_some_and(is_of_grid))
            || self.rule.as_ref().is_some_and(is_ruled_out);
        let body = is_unwanted.then(|| hit.get("rid")?.try_to::<Rid>().ok()).flatten();
        body.filter(|&body| !self.bodies.contains(body)).map(|body| self.bodies.push(body)).is_some()
    }
}

enum Body {
    One(Rid),
    Grid(InstanceId),
}

/// Follows the bodies under some nodes.
#[derive(Default)]
pub struct Exclusions {
    subtrees: Vec<Subtree<Body>>,
}

impl Exclusions {
    /// Returns the bodies if they may have changed.
    pub fn under(&mut self, roots: impl Iterator<Item = Gd<Node>> + Clone) -> Option<Excluded> {
        let count = roots.clone().count();
        let mut has_changed = self.subtrees.len() != count;
        self.subtrees.resize_with(count, Subtree::default);
        for (subtree, root) in self.subtrees.iter_mut().zip(roots) {
            has_changed |= subtree.refresh(root.instance_id(), usize::MAX, body_of);
        }
        has_changed.then(|| {
            let mut excluded = Excluded::default();
            for body in self.subtrees.iter().flat_map(Subtree::items) {
                match *body {
                    Body::One(rid) => excluded.bodies.push(rid),
                    Body::Grid(grid) => excluded.grids.push(grid),
                }
            }
            excluded
        })
    }
}

fn body_of(node: &Gd<Node>, signals: &mut Signals) -> Option<Body> {
    /// CSG has no public way to its body.
    const CSG_BODY: &str = "_get_root_collision_instance";
    if let Ok(body) = node.clone().try_cast::<CollisionObject3D>() {
        Some(Body::One(body.get_rid()))
    } else if let Ok(body) = node.clone().try_cast::<SoftBody3D>() {
        Some(Body::One(body.get_physics_rid()))
    } else if is_grid(node) {
        Some(Body::Grid(node.instance_id()))
    } else {
        let mut shape =
            node.clone().try_cast::<CsgShape3D>().ok().filter(|shape| shape.has_method(CSG_BODY))?;
        // Its body is made anew on entering the tree, and when `use_collision` is set.
        signals.on(&shape, "tree_entered");
        signals.on(&shape, "property_list_changed");
        shape.call(CSG_BODY, &[]).try_to().ok().map(Body::One)
    }
}
