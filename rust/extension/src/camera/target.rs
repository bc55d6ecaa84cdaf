//! Finds the camera's target, and where it will be rendered.

use godot::classes::{Camera3D, PhysicsBody3D};
use godot::prelude::*;
use sightline_core::camera::Sighting;

use crate::binding::{NodeRef, ToGlam, lineage};
use crate::world::{Poses, actor_of};

/// The node that a camera follows, if it is in the tree.
pub fn followed_by(camera: &Gd<Camera3D>, assigned: &NodeRef<Node3D>) -> Option<Gd<Node3D>> {
    if let Some(target) = assigned.get() {
        // Following itself or its own child, the camera would fly off.
        let is_carried = target.instance_id() == camera.instance_id() || camera.is_ancestor_of(target);
        return (target.is_inside_tree() && !is_carried).then(|| target.clone());
    }
    // When an assigned target is freed, the view stays where it was and does not leap to the parent.
    if assigned.id().is_some() || !camera.is_inside_tree() {
        return None;
    }
    let body = lineage(camera.clone().upcast()).find(|node| node.is_dynamic_class_of::<PhysicsBody3D>());
    body.or_else(|| camera.get_parent())?.try_cast().ok()
}

/// `target` is in the tree.
pub fn sighting_of(target: &Gd<Node3D>) -> Sighting {
    let (poses, position) = (Poses::of_tree(target), target.get_global_position().to_glam());
    Sighting {
        id: target.instance_id().to_i64(),
        position,
        rendered: if poses.interpolated { poses.position_of(target) } else { position },
        is_interpolated: poses.interpolated && target.is_physics_interpolated(),
    }
}

/// The actors that the camera is easing away from, which must not block it on the way.
#[derive(Default)]
pub struct FormerTargets {
    pub last: NodeRef<Node3D>,
    pub actors: Vec<NodeRef<Node>>,
}

impl FormerTargets {
    pub fn note(&mut self, target: Option<&Gd<Node3D>>, is_changing: bool) {
        if let Some(target) = target.filter(|target| Some(target.instance_id()) != self.last.id()) {
            let former = std::mem::replace(&mut self.last, NodeRef::to(target));
            let actor = former.get().map(|former| NodeRef::to(&actor_of(&former.clone().upcast())));
            self.actors.retain(|known| known.get().is_some() && Some(known) != actor.as_ref());
            self.actors.extend(actor);
        }
        if !is_changing {
            self.actors.clear();
        }
    }
}
