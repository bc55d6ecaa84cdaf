//! Copies where each marker's target is into the marker.
//!
//! Positions are read with the store borrowed, since that can run no script. Bounds are not: a mesh
//! may be built by one, and a skeleton emits signals.

use glam::Vec3;
use godot::classes::Skeleton3D;
use godot::prelude::*;
use rustc_hash::FxHashSet;
use sightline_core::marker::{Key, MarkerSet};

use super::entry::Entry;
use super::store::{SharedStore, Store};
use crate::binding::{NodeRef, ToGlam, moves};
use crate::world::ffi::{self, Presence};
use crate::world::{Poses, Reader, update_skeletons};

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
    Partial(Vec3),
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
    let Positions { mut has_changed, partial, on_bones } = store.read_positions(reader.poses, absent);
    let skeletons = store.carriers_of(&on_bones);
    drop(store);
    update_skeletons(&skeletons);
    for key in on_bones {
        has_changed |= read_target(shared, key, &mut reader);
    }
    for (key, origin) in partial {
        has_changed |= read_bounds(shared, key, origin, &mut reader).unwrap_or(false);
    }
    shared.borrow_mut().reader = Some(reader);
    has_changed
}

/// Returns whether it has changed.
pub fn read_target(shared: &SharedStore, key: Key, reader: &mut Reader) -> bool {
    let reading = shared.borrow_mut().read_position(key, reader.poses);
    match reading {
        Some(Reading::Partial(origin)) => read_bounds(shared, key, origin, reader).unwrap_or(false),
        reading => reading == Some(Reading::Changed),
    }
}

#[derive(Default)]
struct Positions {
    has_changed: bool,
    /// The markers that need their bounds too.
    partial: Vec<(Key, Vec3)>,
    /// Those that are left until their skeletons have been updated.
    on_bones: Vec<Key>,
}

impl Store {
    /// Each once.
    fn carriers_of(&mut self, keys: &[Key]) -> Vec<NodeRef<Skeleton3D>> {
        let (mut seen, mut skeletons) = (FxHashSet::default(), Vec::new());
        for &key in keys {
            let carriers = self
                .entry_mut(key)
                .and_then(|(_, entry)| entry.extras.as_ref())
                .map(|extras| &extras.carriers);
            skeletons.extend(
                carriers.into_iter().flatten().filter(|skeleton| seen.insert(skeleton.id())).cloned(),
            );
        }
        skeletons
    }

    fn read_positions(&mut self, poses: Poses, absent: Absent) -> Positions {
        let (Positions { mut has_changed, mut partial, mut on_bones }, mut orphans) =
            (Positions::default(), Vec::new());
        let departures = moves::departures();
        let last_frame =
            std::mem::replace(&mut self.read_in_frame, departures.as_ref().map_or(0, |known| known.1));
        let has_stayed = |node: &Gd<Node3D>| {
            departures
                .as_ref()
                .is_some_and(|known| known.0.has_stayed(node.instance_id_unchecked(), last_frame))
        };
        self.has_targets = false;
        let markers = &mut self.layer.markers;
        for (number, entries) in self.layer.payloads.chunks_mut(ffi::BATCH).enumerate() {
            let presences = ffi::presences(entries.iter().map(|entry| {
                let (entry, target) =
                    entry.as_ref().and_then(|entry| Some((entry, entry.target.maybe_freed()?)))?;
                Some((target, entry.was_in_tree && has_stayed(target)))
            }));
            for (index, (entry, presence)) in (number * ffi::BATCH..).zip(entries.iter_mut().zip(presences)) {
                let Some(entry) = entry.as_mut().filter(|entry| entry.target.id().is_some()) else {
                    continue;
                };
                self.has_targets = true;
                // A tree that blocks its signals tells of no departure, and the engine then answers with the origin.
                entry.was_in_tree = matches!(presence, Presence::At(position) if position != Vector3::ZERO);
                if !matches!(presence, Presence::At(_)) {
                    entry.is_carried = None;
                } else if entry.is_on_bone(entry.target.maybe_freed().is_some_and(has_stayed)) {
                    on_bones.push(markers.keys()[index]);
                    continue;
                }
                match entry.read(presence, markers, index, poses, absent) {
                    Reading::Same => {}
                    Reading::Changed => has_changed = true,
                    Reading::Partial(origin) => partial.push((markers.keys()[index], origin)),
                    Reading::Freed if markers.is_alive(index) => orphans.push(markers.keys()[index]),
                    Reading::Freed => {}
                }
            }
        }
        has_changed |= !orphans.is_empty();
        orphans.into_iter().for_each(|key| self.remove(key));
        Positions { has_changed, partial, on_bones }
    }

    fn read_position(&mut self, key: Key, poses: Poses) -> Option<Reading> {
        let index = self.layer.markers.index_of(key)?;
        let entry = self.layer.payloads[index].as_ref()?;
        let [presence, ..] = ffi::presences(std::iter::once(Some((entry.target.maybe_freed()?, false))));
        Some(entry.read(presence, &mut self.layer.markers, index, poses, Absent::Await))
    }
}

impl Entry {
    /// A hidden target's marker fades out where it was.
    #[inline(always)]
    fn read(
        &self,
        presence: Presence,
        markers: &mut MarkerSet,
        index: usize,
        poses: Poses,
        absent: Absent,
    ) -> Reading {
        let is_awaited =
            || markers.is_visible(index) && absent == Absent::Await && moves::is_moving(&self.target);
        let position = match (presence, self.target.maybe_freed()) {
            (Presence::Freed, _) => return Reading::Freed,
            _ if self.is_away => return Reading::Same,
            (Presence::Hidden, _) if self.visible && is_awaited() => return Reading::Same,
            (Presence::At(_), Some(target)) if self.visible && poses.interpolated => {
                Some(poses.position_of(target))
            }
            (Presence::At(position), _) if self.visible => Some(position.to_glam()),
            _ => None,
        };
        let has_changed = match position.map(Vec3::from) {
            Some(origin) if markers.style_of(index).needs_bounds() => return Reading::Partial(origin),
            Some(origin) => markers.locate(index, origin, origin),
            None => markers.set_visible(index, false),
        };
        if has_changed { Reading::Changed } else { Reading::Same }
    }
}

/// Sets a visible marker's anchor and footprint. Returns whether either has changed.
fn read_bounds(shared: &SharedStore, key: Key, origin: Vec3, reader: &mut Reader) -> Option<bool> {
    let mut store = shared.borrow_mut();
    let (index, entry) = store.entry_mut(key)?;
    let target = entry.target.in_tree()?.clone();
    let node = entry.measured().cloned().unwrap_or(target);
    let mut bounds = entry.extras.get_or_insert_default().bounds.take().unwrap_or_default();
    let (anchoring, level) = (store.layer.markers.style_of(index).anchoring(), store.level);
    drop(store);

    let (anchor, footprint) = bounds.anchor(&node, origin, anchoring, &level, reader);

    let mut store = shared.borrow_mut();
    let (index, entry) = store.entry_mut(key)?;
    entry.extras.get_or_insert_default().bounds = Some(bounds);
    let markers = &mut store.layer.markers;
    Some(markers.set_footprint(index, footprint) | markers.locate(index, origin, anchor))
}
