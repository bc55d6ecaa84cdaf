//! Puts markers on their targets' bounds. The store is not borrowed while those are read: a mesh may be
//! built by a script, and a skeleton emits signals.

use glam::Vec3;
use godot::prelude::*;
use sightline_core::marker::Key;
use sightline_core::turns::ROUND;

use super::entry::Entry;
use super::store::{SharedStore, Store, Viewer};
use crate::world::{Need, Poses, Reader};

/// In a large crowd, so many bodies are measured for the first time in one update, or eight times as many reaches.
const NEWCOMERS_IN_AN_UPDATE: usize = 8;

/// For visible markers, each with its target's origin. Returns whether any anchor or footprint has changed.
pub fn read_bounds(shared: &SharedStore, due: &[(Key, Vec3)], reader: &mut Reader, delta: f32) -> bool {
    let (mut has_changed, mut whole, mut needy) = (false, Vec::new(), Vec::new());
    let mut store = shared.borrow_mut();
    for &(key, origin) in due {
        let Some(index) = store.layer.markers.index_of(key) else { continue };
        if !store.layer.markers.style_of(index).measures_body() {
            whole.push((key, origin));
            continue;
        }
        match store.follow_body(index, origin, reader.poses, Some(delta)) {
            Some(Err(need)) => needy.push((key, origin, need)),
            followed => has_changed |= followed == Some(Ok(true)),
        }
    }
    let from = Vec3::from(store.viewer.distance_origin);
    let mut budget = if store.is_crowded() { NEWCOMERS_IN_AN_UPDATE * cost(Need::Body) } else { usize::MAX };
    drop(store);
    needy.sort_by(|a, b| a.1.distance_squared(from).total_cmp(&b.1.distance_squared(from)));
    for (key, origin, need) in needy {
        has_changed |= read_body(shared, key, origin, need, reader, &mut budget) == Some(true);
    }
    for (key, origin) in whole {
        has_changed |= read_whole(shared, key, origin, reader, delta) == Some(true);
    }
    has_changed
}

fn cost(first: Need) -> usize {
    if first == Need::Body { 8 } else { 1 }
}

fn read_whole(shared: &SharedStore, key: Key, origin: Vec3, reader: &mut Reader, delta: f32) -> Option<bool> {
    let mut store = shared.borrow_mut();
    let (index, entry) = store.entry_mut(key)?;
    let node = entry.figure()?.clone();
    entry.unseen_radius = 0.0;
    let mut bounds = entry.extras.get_or_insert_default().bounds.take().unwrap_or_default();
    let (anchoring, level) = (store.layer.markers.style_of(index).anchoring(), store.level);
    drop(store);

    let (anchor, mut footprint) = bounds.anchor(&node, origin, anchoring, &level, reader);

    let mut store = shared.borrow_mut();
    let view = store
        .viewer
        .view
        .filter(|_| store.layer.markers.index_of(key).is_some_and(|index| store.layer.markers.is_tip(index)));
    let (index, entry) = store.entry_mut(key)?;
    let extras = entry.extras.get_or_insert_default();
    extras.bounds = Some(bounds);
    if let Some((view, footprint)) = view.zip(footprint.as_mut()) {
        *footprint = extras.spin.get_or_insert_default().step(*footprint, &level, view.forward(), delta);
    }
    let markers = &mut store.layer.markers;
    Some(markers.set_footprint(index, footprint) | markers.locate(index, origin, anchor))
}

/// A figure whose reach shows that it may be in the picture needs its body read too.
fn read_body(
    shared: &SharedStore,
    key: Key,
    origin: Vec3,
    need: Need,
    reader: &Reader,
    budget: &mut usize,
) -> Option<bool> {
    let mut store = shared.borrow_mut();
    let entry = store.entry_mut(key)?.1;
    let (node, mut body) = (entry.figure()?.clone(), entry.extras.as_mut()?.body_box.take()?);
    drop(store);

    let left = if body.has_had(need) { Some(*budget) } else { budget.checked_sub(cost(need)) };
    if let Some(left) = left {
        *budget = left;
        body.read(need, &node, reader);
    }

    let mut store = shared.borrow_mut();
    let (index, entry) = store.entry_mut(key)?;
    entry.extras.get_or_insert_default().body_box = Some(body);
    if need == Need::Reach
        && left.is_some()
        && let Err(need @ Need::Body) = store.follow_body(index, origin, reader.poses, Some(0.0))?
    {
        drop(store);
        return read_body(shared, key, origin, need, reader, budget);
    }
    store.follow_body(index, origin, reader.poses, None)?.ok()
}

impl Store {
    /// Carries a marker along with a body, unless that is well out of the picture. Returns whether it has moved, or else
    /// what must be read first. With no `delta`, it makes do with what is known.
    #[inline]
    fn follow_body(
        &mut self,
        index: usize,
        origin: Vec3,
        poses: Poses,
        delta: Option<f32>,
    ) -> Option<Result<bool, Need>> {
        let (markers, entry) = (&mut self.layer.markers, self.layer.payloads[index].as_mut()?);
        let (node, pose) = entry.figure_pose(poses)?;
        let body = entry.extras.get_or_insert_default().body_box.get_or_insert_default();
        // One that is out of the picture comes here only in its turn.
        let least = if entry.unseen_radius > 0.0 { ROUND } else { 0.0 };
        body.pass_time(delta.filter(|&delta| delta > 0.0).map_or(0.0, |delta| delta.max(least)));

        let (style, Viewer { view, size, .. }) = (markers.style_of(index), &self.viewer);
        if let Some(view) = view
            && !style.clamp_to_screen
            && !self.layer.screen.is_drawn(index)
        {
            let (reach, is_due) = body.reach(&pose);
            let radius = reach + markers.world_offset(index, &self.level).length();
            if !view.might_show(pose.translation, radius, *size) {
                if is_due && delta.is_some() {
                    return Some(Err(Need::Reach));
                }
                body.skip_ahead();
                let radius = radius + pose.translation.distance(origin.into());
                entry.unseen_radius = if is_due { 0.0 } else { radius };
                return Some(Ok(markers.carry_to(index, origin)));
            }
        }
        entry.unseen_radius = 0.0;
        if delta.is_some() && body.is_due(node) {
            return Some(Err(Need::Body));
        }
        let anchoring = style.anchoring();
        let (upright_box, footprint) = body.boxes(&pose, anchoring, &self.level, &mut self.last_body);
        let anchor = anchoring.anchor(origin, upright_box, footprint);
        markers.set_leeway(index, anchoring.leeway(upright_box));
        Some(Ok(markers.set_footprint(index, footprint) | markers.locate(index, origin, anchor)))
    }
}

impl Entry {
    /// The node whose bounds its marker is on.
    fn figure(&mut self) -> Option<&Gd<Node3D>> {
        if self.measured().is_some() {
            self.extras.as_ref()?.bounds_target.get()
        } else {
            self.target.in_tree()
        }
    }

    #[inline]
    fn figure_pose(&mut self, poses: Poses) -> Option<(InstanceId, glam::Affine3A)> {
        let pose_of = |node: &Gd<Node3D>| Some((node.instance_id_unchecked(), poses.if_in_tree(node)?));
        let usual = self.extras.as_ref().and_then(|extras| extras.bounds_target.maybe_freed());
        pose_of(usual.or(self.target.maybe_freed())?).or_else(|| pose_of(self.figure()?))
    }
}
