//! A node that the camera turns toward.

use godot::classes::Skeleton3D;
use godot::prelude::*;
use sightline_core::camera::LockTarget;

use crate::binding::{NodeRef, lineage};
use crate::world::{Bounds, Reader, actor_of};

#[derive(Default)]
pub struct Mark {
    pub node: NodeRef<Node3D>,
    /// Taken while it is being read.
    pub body: Option<Box<Body>>,
}

#[derive(Default)]
pub struct Body {
    own: Bounds,
    all: Bounds,
    reader: Reader,
}

impl Body {
    /// The middle of a node's own shapes or mesh, which nothing that it does can move. Failing those,
    /// of the bulk of its parts. Reading them may run scripts.
    pub fn read(&mut self, node: &Gd<Node3D>) -> Option<LockTarget> {
        let Self { own, all, reader } = self;
        reader.begin_update(node);
        let bulk = own.bulk(node, false, reader).or_else(|| all.bulk(node, true, reader));
        let point = bulk.map_or_else(|| reader.poses.position_of(node), |bulk| bulk.centre);
        let body = reader.poses.position_of(&body_of(node.is_instance_valid().then_some(node)?));
        (point.length() + body.length()).is_finite().then_some(LockTarget {
            id: node.instance_id().to_i64(),
            point,
            body,
        })
    }
}

/// What carries a node and is not moved by its animation: its character, or else its skeleton, or else itself.
fn body_of(node: &Gd<Node3D>) -> Gd<Node3D> {
    let node = node.clone().upcast::<Node>();
    let skeleton = || lineage(node.clone()).find(|above| above.is_dynamic_class_of::<Skeleton3D>());
    let carrier = Some(actor_of(&node)).filter(|actor| *actor != node).or_else(skeleton);
    carrier.unwrap_or(node).cast()
}
