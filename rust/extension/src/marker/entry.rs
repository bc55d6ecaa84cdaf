//! The engine's side of one marker.

use glam::Vec2;
use godot::classes::Control;
use godot::prelude::*;

use crate::binding::NodeRef;
use crate::indicator::IndicatorHandle;
use crate::marker::interner::Lease;
use crate::render::Captions;
use crate::world::Bounds;

pub struct Entry {
    pub target: NodeRef<Node3D>,
    /// The handle's `visible`.
    pub visible: bool,
    /// Whether the node that owns it is being moved in the tree. It then stays as it is, and scripts
    /// find it gone.
    pub is_away: bool,
    /// None once the marker is removed.
    pub handle: Option<Gd<IndicatorHandle>>,
    /// On its group, and on the group of its icon.
    pub leases: Option<[Lease; 2]>,
    pub extras: Option<Box<Extras>>,
}

/// What a plain icon has no need of.
#[derive(Default)]
pub struct Extras {
    pub text: GString,
    pub auto_translate: bool,
    /// What is drawn for `text`. None until that has been translated.
    pub translation: Option<GString>,
    pub captions: Captions,
    pub bounds_target: NodeRef<Node3D>,
    /// Taken while it is being read.
    pub bounds: Option<Box<Bounds>>,
    pub widget: NodeRef<Control>,
    /// The size that its widget last had, and the scene that this was of.
    pub widget_size: Option<(InstanceId, Vec2)>,
}

/// What an Indicator3D measures. Once its `bounds_target` is freed, that is its parent again.
#[inline]
pub fn measured<'a>(bounds_target: &'a mut NodeRef<Node3D>, target: &Gd<Node3D>) -> Option<&'a Gd<Node3D>> {
    if bounds_target.id().is_some() && bounds_target.get().is_none() {
        *bounds_target = target.get_parent().and_then(|parent| parent.try_cast().ok()).into();
    }
    bounds_target.in_tree()
}
