//! Copies where each marker's target is into the marker.

use glam::Vec3;
use godot::classes::Skeleton3D;
use godot::prelude::*;
use rustc_hash::FxHashSet;
use sightline_core::marker::{Key, MarkerSet};

use super::bounds::read_bounds;
use super::entry::Entry;
use super::store::{SMALL_CROWD, SharedStore, Store, Viewer};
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

/// Returns whether any target has changed since it was last read. `layer` is alive, and `delta` is in real seconds.
pub fn read_targets(shared: &SharedStore, layer: &Node, absent: Absent, delta: f32) -> bool {
    let mut store = shared.borrow_mut();
    if !store.has_targets {
        return false;
    }
    let mut reader = store.reader.take().unwrap_or_default();
    reader.begin_update(layer);
    let Positions { mut has_changed, partial, on_bones } = store.read_positions(reader.poses, absent, delta);
    let skeletons = store.carriers_of(&on_bones);
    drop(store);
    update_skeletons(&skeletons);
    for key in on_bones {
        has_changed |= read_target(shared, key, &mut reader, delta);
    }
    has_changed |= read_bounds(shared, &partial, &mut reader, delta);
    shared.borrow_mut().reader = Some(reader);
    has_changed
}

/// Returns whether it has changed.
pub fn read_target(shared: &SharedStore, key: Key, reader: &mut Reader, delta: f32) -> bool {
    let reading = shared.borrow_mut().read_position(key, reader.poses);
    match reading {
        Some(Reading::Partial(origin)) => read_bounds(shared, &[(key, origin)], reader, delta),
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

    fn read_positions(&mut self, poses: Poses, absent: Absent, delta: f32) -> Positions {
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
        // Then no marker that waits for its turn need even be looked at.
        let is_quiet =
            !self.has_moves && departures.as_ref().is_some_and(|known| known.0.have_all_stayed(last_frame));
        self.has_targets = false;
        let (markers, screen, from) =
            (&mut self.layer.markers, &self.layer.screen, self.viewer.distance_origin.into());
        let turn = self.turns.take(self.layer.payloads.len(), SMALL_CROWD, delta);
        let far = if turn.is_whole() {
            Vec::new()
        } else {
            screen.out_of_range(markers, self.viewer.distance_origin)
        };
        let has_limits = markers.styles().iter().any(|style| style.max_distance > 0.0);
        let is_far = |markers: &MarkerSet, index: usize, origin: Vec3| {
            has_limits
                && origin.distance_squared(from) > markers.style_of(index).farthest().powi(2)
                && !screen.is_drawn(index)
        };
        let Viewer { view, size, .. } = self.viewer;
        let is_unseen = |entry: &Entry, origin: Vec3| {
            entry.unseen_radius > 0.0
                && view.is_some_and(|view| !view.might_show(origin.into(), entry.unseen_radius, size))
        };
        for (number, entries) in self.layer.payloads.chunks_mut(ffi::BATCH).enumerate() {
            let far = far.get(number).copied().unwrap_or_default();
            let mut waiting = if far == 0 { 0 } else { far & !turn.bits(number * ffi::BATCH) };
            if waiting == u32::MAX && is_quiet {
                self.has_targets = true;
                continue;
            }
            let presences = ffi::presences(entries.iter().enumerate().map(|(bit, entry)| {
                let (entry, target) =
                    entry.as_ref().and_then(|entry| Some((entry, entry.target.maybe_freed()?)))?;
                let is_in_tree = entry.was_in_tree && has_stayed(target);
                waiting &= !(u32::from(!is_in_tree) << bit);
                (waiting >> bit & 1 == 0).then_some((target, is_in_tree))
            }));
            for (index, (entry, presence)) in (number * ffi::BATCH..).zip(entries.iter_mut().zip(presences)) {
                let Some(entry) = entry.as_mut().filter(|entry| entry.target.id().is_some()) else {
                    continue;
                };
                self.has_targets = true;
                if waiting >> (index % ffi::BATCH) & 1 != 0 {
                    continue;
                }
                // A tree that blocks its signals tells of no departure, and the engine then answers with the origin.
                entry.was_in_tree = matches!(presence, Presence::At(position) if position != Vector3::ZERO);
                let is_out_of_range = matches!(presence, Presence::At(origin) if is_far(markers, index, origin.to_glam().into()));
                if !matches!(presence, Presence::At(_)) || is_out_of_range {
                    entry.is_carried = None;
                } else if entry.is_on_bone(entry.target.maybe_freed().is_some_and(has_stayed)) {
                    on_bones.push(markers.keys()[index]);
                    continue;
                }
                match entry.read(presence, markers, index, poses, absent) {
                    Reading::Same => {}
                    Reading::Changed => has_changed = true,
                    Reading::Partial(origin) if is_out_of_range && is_far(markers, index, origin) => {
                        if let Some(body) = entry.body_box() {
                            body.skip_ahead();
                        }
                        markers.carry_to(index, origin);
                    }
                    Reading::Partial(origin) if !turn.has(index) && is_unseen(entry, origin) => {
                        markers.carry_to(index, origin);
                    }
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
        let style = markers.style_of(index);
        let (needs_bounds, mut has_changed) = (style.needs_bounds(), false);
        if style.radar_facing
            && position.is_some()
            && let Some(target) = self.target.maybe_freed()
        {
            has_changed = markers.set_facing(index, (-poses.of(target).z_axis).into());
        }
        has_changed |= match position.map(Vec3::from) {
            Some(origin) if needs_bounds => return Reading::Partial(origin),
            Some(origin) => markers.locate(index, origin, origin),
            None => markers.set_visible(index, false),
        };
        if has_changed { Reading::Changed } else { Reading::Same }
    }
}
