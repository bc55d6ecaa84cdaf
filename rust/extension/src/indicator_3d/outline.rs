//! Where an Indicator3D's marker would be, for its gizmo.

use glam::{Affine3A, Vec3A};
use godot::prelude::*;
use sightline_core::geometry::OrientedBox;
use sightline_core::indicator::Style;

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
        (self.anchor, self.bounds) = if mode.uses_world_box() {
            let local = self.parts.world_box(measured, mode.includes_descendants(), &mut self.reader);
            (local.point_at(style.box_anchor.into()), Some(OrientedBox { frame: Affine3A::IDENTITY, local }))
        } else if style.needs_footprint() {
            let bounds = self.parts.oriented_box(measured, mode.includes_descendants(), &mut self.reader);
            (if mode.uses_screen_box() { bounds.centre() } else { self.pose.translation }, Some(bounds))
        } else {
            (self.pose.translation, None)
        };
        self.anchor += Vec3A::from(style.world_offset);
        before != (self.anchor, self.bounds, self.pose)
    }
}
