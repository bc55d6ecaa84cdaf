//! The engine's side of one marker, and reading its target.

use glam::{Vec2, Vec3A};
use godot::classes::Control;
use godot::prelude::*;
use sightline_core::geometry::OrientedBox;
use sightline_core::indicator::{Footprint, Marker, ProjectionMode, Style};

use super::IndicatorHandle;
use super::draw::Captions;
use super::interner::Lease;
use crate::scene::quick::Presence;
use crate::scene::{Bounds, Reader};
use crate::support::{NodeRef, ToGlam};

pub struct Entry {
    pub target: NodeRef<Node3D>,
    /// The handle's `visible`.
    pub visible: bool,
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
    pub is_translated: bool,
    pub captions: Captions,
    pub bounds_target: NodeRef<Node3D>,
    pub bounds: Bounds,
    pub widget: NodeRef<Control>,
    /// The size that its widget last had, and the scene that this was of.
    pub widget_size: Option<(InstanceId, Vec2)>,
}

#[derive(PartialEq)]
pub enum Reading {
    Same,
    Changed,
    Freed,
}

impl Entry {
    /// Copies a marker's target into it. A hidden target's marker fades out where it was.
    #[inline]
    pub fn read(
        &mut self,
        presence: Presence,
        marker: &mut Marker,
        footprint: &mut Option<Box<Footprint>>,
        style: &Style,
        reader: &mut Reader,
    ) -> Reading {
        let Some(target) = self.target.maybe_freed() else { return Reading::Same };
        let position = match presence {
            Presence::Freed => return Reading::Freed,
            Presence::At(_) if self.visible && reader.poses.interpolated => {
                Some(reader.poses.position_of(target))
            }
            Presence::At(position) if self.visible => Some(position.to_glam()),
            _ => None,
        };
        let before = (marker.visible, marker.anchor);
        marker.visible = position.is_some();
        let mut has_turned = false;
        if let Some(position) = position {
            marker.origin = position.into();
            marker.anchor = marker.origin;
            if style.projection_mode != ProjectionMode::ComponentPoint || style.show_frame {
                has_turned =
                    self.extras.get_or_insert_default().measure(target, marker, footprint, style, reader);
            }
        }
        if has_turned || before != (marker.visible, marker.anchor) { Reading::Changed } else { Reading::Same }
    }
}

impl Extras {
    /// Sets the anchor from the bounds. Returns whether the footprint has changed.
    #[inline(never)]
    fn measure(
        &mut self,
        target: &Gd<Node3D>,
        marker: &mut Marker,
        footprint: &mut Option<Box<Footprint>>,
        style: &Style,
        reader: &mut Reader,
    ) -> bool {
        let (node, mode) =
            (measured(&mut self.bounds_target, target).unwrap_or(target), style.projection_mode);
        if mode.uses_world_box() {
            let aabb = self.bounds.world_box(node, mode.includes_descendants(), reader);
            marker.anchor = aabb.point_at(Vec3A::from(style.box_anchor)).into();
        }
        if !style.needs_footprint() {
            return false;
        }
        let bounds: OrientedBox = self.bounds.oriented_box(node, mode.includes_descendants(), reader);
        if mode.uses_screen_box() {
            marker.anchor = bounds.centre().into();
        }
        let footprint = footprint.get_or_insert_with(|| Box::new(Footprint { bounds, on_screen: None }));
        std::mem::replace(&mut footprint.bounds, bounds) != bounds
    }
}

/// What an Indicator3D measures. Once its `bounds_target` is freed, that is its parent again.
#[inline]
pub fn measured<'a>(bounds_target: &'a mut NodeRef<Node3D>, target: &Gd<Node3D>) -> Option<&'a Gd<Node3D>> {
    if bounds_target.id().is_some() && bounds_target.get().is_none() {
        *bounds_target = target.get_parent().and_then(|parent| parent.try_cast().ok()).into();
    }
    bounds_target.in_tree()
}
