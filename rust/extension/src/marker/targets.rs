//! Copies where each marker's target is into the marker.
//!
//! Positions are read with the store borrowed, since that can run no script. Bounds are not: a mesh
//! may be built by one, and a skeleton emits signals.

use glam::Vec3A;
use godot::prelude::*;
use sightline_core::indicator::{Footprint, Key, Life, Marker, ProjectionMode, Style};

use crate::binding::{ToGlam, moves};
use crate::marker::entry::{Entry, measured};
use crate::marker::store::{SharedStore, Store};
use crate::world::ffi::{self, Presence};
use crate::world::{Poses, Reader};

/// What becomes of a marker whose target has been taken out of the tree in this frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Absent {
    Hide,
    /// It stays as it is, since the target may be back before the frame is drawn.
    Await,
}

#[derive(PartialEq)]
enum Reading {
    Same,
    Changed,
    /// Its anchor or frame needs its bounds too.
    Partial,
    Freed,
}

/// Returns whether any target has changed since it was last read. `layer` is alive.
pub fn read_targets(shared: &SharedStore, layer: &Node, absent: Absent) -> bool {
    let mut store = shared.borrow_mut();
    if !store.has_targets {
        return false;
    }
    let mut reader = store.reader.take().unwrap_or_default();
    reader.begin_update(layer);
    let (mut has_changed, partial) = store.read_positions(reader.poses, absent);
    drop(store);
    for key in partial {
        has_changed |= read_bounds(shared, key, &mut reader).unwrap_or(false);
    }
    shared.borrow_mut().reader = Some(reader);
    has_changed
}

pub fn read_target(shared: &SharedStore, key: Key, reader: &mut Reader) {
    let reading = shared.borrow_mut().read_position(key, reader.poses);
    if reading == Some(Reading::Partial) {
        read_bounds(shared, key, reader);
    }
}

impl Store {
    /// Returns whether any has changed, and the markers that need their bounds.
    fn read_positions(&mut self, poses: Poses, absent: Absent) -> (bool, Vec<Key>) {
        let (mut has_changed, mut partial, mut orphans) = (false, Vec::new(), Vec::new());
        self.has_targets = false;
        let field = &mut self.field;
        for (number, entries) in field.payloads.chunks(ffi::BATCH).enumerate() {
            let presences = ffi::presences(entries.iter().map(|entry| entry.as_ref()?.target.maybe_freed()));
            for (index, (entry, presence)) in (number * ffi::BATCH..).zip(entries.iter().zip(presences)) {
                let Some(entry) = entry.as_ref().filter(|entry| entry.target.id().is_some()) else {
                    continue;
                };
                self.has_targets = true;
                let marker = &mut field.markers[index];
                let style = &field.styles[marker.style as usize];
                match entry.read(presence, marker, style, poses, absent) {
                    Reading::Same => {}
                    Reading::Changed => has_changed = true,
                    Reading::Partial => partial.push(field.keys[index]),
                    Reading::Freed if marker.life == Life::Alive => orphans.push(field.keys[index]),
                    Reading::Freed => {}
                }
            }
        }
        has_changed |= !orphans.is_empty();
        orphans.into_iter().for_each(|key| self.remove(key));
        (has_changed, partial)
    }

    fn read_position(&mut self, key: Key, poses: Poses) -> Option<Reading> {
        let index = self.field.index_of(key)?;
        let (entry, marker) = (self.field.payloads[index].as_ref()?, &mut self.field.markers[index]);
        let [presence, ..] = ffi::presences(std::iter::once(entry.target.maybe_freed()));
        let style = &self.field.styles[marker.style as usize];
        Some(entry.read(presence, marker, style, poses, Absent::Await))
    }
}

impl Entry {
    /// A hidden target's marker fades out where it was.
    #[inline]
    fn read(
        &self,
        presence: Presence,
        marker: &mut Marker,
        style: &Style,
        poses: Poses,
        absent: Absent,
    ) -> Reading {
        let Some(target) = self.target.maybe_freed() else { return Reading::Same };
        let is_awaited = || marker.visible && absent == Absent::Await && moves::is_moving(&self.target);
        let position = match presence {
            Presence::Freed => return Reading::Freed,
            _ if self.is_away => return Reading::Same,
            Presence::Hidden if self.visible && is_awaited() => return Reading::Same,
            Presence::At(_) if self.visible && poses.interpolated => Some(poses.position_of(target)),
            Presence::At(position) if self.visible => Some(position.to_glam()),
            _ => None,
        };
        let before = (marker.visible, marker.anchor);
        if let Some(position) = position {
            marker.origin = position.into();
            if style.projection_mode != ProjectionMode::ComponentPoint || style.show_frame {
                return Reading::Partial;
            }
            marker.anchor = marker.origin;
        }
        marker.visible = position.is_some();
        if before == (marker.visible, marker.anchor) { Reading::Same } else { Reading::Changed }
    }
}

/// Sets a visible marker's anchor and footprint. Returns whether either has changed.
fn read_bounds(shared: &SharedStore, key: Key, reader: &mut Reader) -> Option<bool> {
    let mut store = shared.borrow_mut();
    let (entry, marker) = store.entry_mut(key)?;
    let (target, extras) = (entry.target.in_tree()?, entry.extras.get_or_insert_default());
    let node = measured(&mut extras.bounds_target, target).unwrap_or(target).clone();
    let (mut bounds, mut anchor) = (extras.bounds.take().unwrap_or_default(), Vec3A::from(marker.origin));
    let style = marker.style as usize;
    let style = &store.field.styles[style];
    let (mode, box_anchor, needs_footprint) =
        (style.projection_mode, style.box_anchor, style.needs_footprint());
    drop(store);

    if mode.uses_world_box() {
        anchor = bounds.world_box(&node, mode.includes_descendants(), reader).point_at(box_anchor.into());
    }
    let oriented = needs_footprint.then(|| bounds.oriented_box(&node, mode.includes_descendants(), reader));
    if let Some(oriented) = oriented.filter(|_| mode.uses_screen_box()) {
        anchor = oriented.centre();
    }

    let field = &mut shared.borrow_mut().field;
    let index = field.index_of(key)?;
    field.payloads[index].as_mut()?.extras.get_or_insert_default().bounds = Some(bounds);
    let has_turned = oriented.is_some_and(|bounds| {
        let footprint =
            field.footprints[index].get_or_insert_with(|| Box::new(Footprint { bounds, on_screen: None }));
        std::mem::replace(&mut footprint.bounds, bounds) != bounds
    });
    let marker = &mut field.markers[index];
    let before = (marker.visible, marker.anchor);
    (marker.visible, marker.anchor) = (true, anchor.into());
    Some(has_turned || before != (marker.visible, marker.anchor))
}
