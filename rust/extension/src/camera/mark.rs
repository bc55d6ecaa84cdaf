//! A node that the camera turns toward.

use glam::Vec3A;
use godot::prelude::*;

use crate::binding::NodeRef;
use crate::world::{Bounds, Reader};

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
    pub fn middle(&mut self, node: &Gd<Node3D>) -> Option<Vec3A> {
        let Self { own, all, reader } = self;
        reader.begin_update(node);
        let bulk = own.bulk(node, false, reader).or_else(|| all.bulk(node, true, reader));
        let point = bulk.map_or_else(|| reader.poses.position_of(node), |bulk| bulk.centre);
        point.length().is_finite().then_some(point)
    }
}
