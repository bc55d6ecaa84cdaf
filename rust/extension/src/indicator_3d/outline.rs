//! Where an Indicator3D's marker would be, for its gizmo.

use glam::{Affine3A, Vec3A};
use godot::prelude::*;
use sightline_core::geometry::{Level, OrientedBox};
use sightline_core::marker::Style;

use crate::world::{Bounds, Reader};

#[derive(Default)]
pub struct Outline {
    /// In the world, as is the box.
    pub anchor: Vec3A,
    pub bounds: Option<OrientedBox>,
    /// A gizmo is drawn in its node's own space, so it is also redrawn when the node moves.
    pose: Affine3A,
    parts: Bounds,
    reader: Reader,
}

impl Outline {
    /// Both nodes are in the tree. Returns whether anything has changed.
    pub fn refresh(&mut self, node: &Gd<Node3D>, measured: &Gd<Node3D>, style: &Style) -> bool {
        let (before, mode) = ((self.anchor, self.bounds, self.pose), style.projection_mode);
        self.reader.begin_update(node);
        self.pose = self.reader.poses.of(node);
        let (origin, level) = (self.pose.translation.into(), &Level::default());
        let (anchor, footprint) =
            self.parts.anchor(measured, origin, style.anchoring(), level, &mut self.reader);
        let upright_box = mode
            .uses_world_box()
            .then(|| self.parts.upright_box(measured, mode.includes_descendants(), level, &mut self.reader));
        self.bounds = upright_box.or(footprint);
        self.anchor = (anchor + style.world_offset).into();
        before != (self.anchor, self.bounds, self.pose)
    }
}
