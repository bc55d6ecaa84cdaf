//! The engine's side of one marker, and of the markers that are drawn together.

use std::sync::Arc;

use godot::classes::{Control, Skeleton3D, Texture2D};
use godot::prelude::*;
use sightline_core::geometry::Spin;
use sightline_core::prompt::Prompt;
use sightline_core::view::Sweep;

use super::interner::Lease;
use super::record::Owner;
use crate::binding::NodeRef;
use crate::world::{BodyBox, Bounds, carriers_of};

#[derive(Default)]
pub struct Entry {
    pub target: NodeRef<Node3D>,
    /// The handle's `visible`.
    pub visible: bool,
    /// Whether its target was in the tree when targets were last read.
    pub was_in_tree: bool,
    /// Whether it is known which bones carry its target, and whether any does.
    pub is_carried: Option<bool>,
    /// Whether the node that owns it is being moved in the tree. It then stays as it is, and scripts
    /// find it gone.
    pub is_away: bool,
    /// How far its body reached from its origin when it was last found to be out of the picture, or else 0.
    pub unseen_radius: f32,
    /// None once the marker is removed.
    pub owner: Option<Owner>,
    /// On its group, and on the group of its icon.
    pub leases: Option<[Lease; 2]>,
    pub extras: Option<Box<Extras>>,
}

/// What a plain icon has no need of.
#[derive(Default)]
pub struct Extras {
    /// Its text, translated.
    pub label: GString,
    /// Counts the changes to what a widget is filled with: its text, icon and data.
    pub revision: u64,
    pub prompt: Option<Arc<Prompt>>,
    /// Where each of the prompt's lines ends, as a share of the marker's height. Empty for a widget.
    pub line_ends: Vec<f32>,
    pub bounds_target: NodeRef<Node3D>,
    /// Taken while it is being read.
    pub bounds: Option<Box<Bounds>>,
    /// For occlusion. Taken while it is being read.
    pub body: Option<Box<Body>>,
    /// For a style with `body_only`. Taken while it is being read.
    pub body_box: Option<Box<BodyBox>>,
    /// For a tip.
    pub spin: Option<Box<Spin>>,
    pub widget: NodeRef<Control>,
    /// The skeletons whose bones carry its target.
    pub carriers: Vec<NodeRef<Skeleton3D>>,
}

/// For looking for any part of a marker's target.
#[derive(Default)]
pub struct Body {
    pub bounds: Bounds,
    pub sweep: Sweep,
}

impl Entry {
    /// Whether a bone carries its target, which is in the tree. It `has_stayed` there since this was last asked.
    #[inline]
    pub fn is_on_bone(&mut self, has_stayed: bool) -> bool {
        self.is_carried.filter(|_| has_stayed).unwrap_or_else(|| self.find_carriers())
    }

    #[cold]
    fn find_carriers(&mut self) -> bool {
        let carriers = self.target.get().map(carriers_of).unwrap_or_default();
        let is_carried = *self.is_carried.insert(!carriers.is_empty());
        if is_carried {
            self.extras.get_or_insert_default().carriers = carriers;
        }
        is_carried
    }

    pub fn body_box(&mut self) -> Option<&mut BodyBox> {
        self.extras.as_mut()?.body_box.as_deref_mut()
    }

    /// What an Indicator3D measures. Once its `bounds_target` is freed, that is its parent again.
    #[inline]
    pub fn measured(&mut self) -> Option<&Gd<Node3D>> {
        let bounds_target = &mut self.extras.as_mut()?.bounds_target;
        if bounds_target.id().is_some() && bounds_target.get().is_none() {
            *bounds_target = self.target.get()?.get_parent().and_then(|parent| parent.try_cast().ok()).into();
        }
        bounds_target.in_tree()
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct GroupKey {
    pub priority: i32,
    pub style: u32,
    pub icon: Option<InstanceId>,
}

/// The markers that share a priority, a style and an icon.
pub struct Group {
    /// Tells it from an earlier group in its slot.
    pub id: u64,
    pub priority: i32,
    pub style: Lease,
    /// Stands in for the style's.
    pub icon: Option<Gd<Texture2D>>,
}
