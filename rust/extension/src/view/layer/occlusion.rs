//! Casts a layer's occlusion rays, on physics ticks.

use glam::{Affine2, Vec3A};
use godot::classes::Engine;
use godot::prelude::*;
use sightline_core::geometry::{OrientedBox, View, landmarks};
use sightline_core::marker::{Key, OcclusionTest};
use sightline_core::view::Sweep;

use super::class::IndicatorLayer;
use crate::binding::NodeRef;
use crate::marker::{Entry, SharedStore, Store, read_target};
use crate::world::{Need, Player, Poses, Rays, Reader, Space, actor_of, has_physics, view_of};

/// For a style with `body_only`, which is for crowds. A fade takes longer than this anyway.
const TICKS_BETWEEN_LOOKS: usize = 4;

impl IndicatorLayer {
    pub(crate) fn test_occlusion(mut this: Gd<Self>) {
        let shared = Self::store(&this);
        if shared.borrow().wake.is_some()
            || !shared.borrow().styles.iter().any(|(_, style)| style.copy.plain.occlusion_enabled)
        {
            return;
        }
        if !has_physics() {
            let layer = &mut shared.borrow_mut().layer;
            for key in layer.screen.due_for_sight(&layer.markers, usize::MAX) {
                layer.screen.record_sight(&layer.markers, key, false);
            }
            return;
        }
        let Some(camera) = this.bind().state.active_camera(&this) else { return };
        Space::keep_open(&camera);
        let (Some(view), Some(mut space)) = (view_of(&camera, Affine2::IDENTITY), Space::open(&camera))
        else {
            return;
        };
        // The body that carries the camera never blocks: a chase camera's target, or a first-person player.
        let carrier = Player::seen_by(&camera).and_then(|player| player.target).unwrap_or(camera.upcast());

        let mut layer = this.bind_mut();
        let mut sight = layer.state.sight.take().unwrap_or_default();
        let rays = sight.past(std::iter::once(actor_of(&carrier.upcast())), layer.state.occlusion_mask);
        let budget = layer.state.occlusion_rays_per_tick as usize;
        drop(layer);
        Store::take_in_changes();
        let due = due_for_sight(&mut shared.borrow_mut(), budget);
        let mut reader = shared.borrow_mut().reader.take().unwrap_or_default();
        reader.begin_update(&this);
        reader.poses = Poses { interpolated: false };
        let spare_rays = budget.saturating_sub(due.len());
        let mut lookout =
            Lookout { shared: &shared, view, space: &mut space, rays, reader: &mut reader, spare_rays };
        for key in due {
            if let Some(is_blocked) = lookout.is_blocked(key) {
                let layer = &mut shared.borrow_mut().layer;
                layer.screen.record_sight(&layer.markers, key, is_blocked);
            }
        }
        shared.borrow_mut().reader = Some(reader);
        if this.is_instance_valid() {
            this.bind_mut().state.sight = Some(sight);
        }
    }
}

/// A crowd's bodies are first measured by its updates, a few in each.
fn due_for_sight(store: &mut Store, budget: usize) -> Vec<Key> {
    let (is_crowded, layer) = (store.is_crowded(), &mut store.layer);
    let tick = Engine::singleton().get_physics_frames() as usize;
    let mut due = layer.screen.due_for_sight(&layer.markers, budget);
    due.retain(|&key| {
        let Some(index) = layer.markers.index_of(key) else { return false };
        let body = layer.payloads[index].as_mut().and_then(Entry::body_box);
        match layer.screen.is_tested(index) {
            _ if !layer.markers.style_of(index).measures_body() => true,
            true => (tick + index).is_multiple_of(TICKS_BETWEEN_LOOKS),
            false => {
                !is_crowded
                    || body.is_some_and(|body| body.has_had(Need::Body))
                    || layer.payloads[index].as_ref().is_some_and(|entry| entry.target.id().is_none())
            }
        }
    });
    due
}

struct Lookout<'a> {
    shared: &'a SharedStore,
    view: View,
    space: &'a mut Space,
    rays: &'a mut Rays,
    reader: &'a mut Reader,
    /// What is left of the budget once each marker that is due has had one.
    spare_rays: usize,
}

impl Lookout<'_> {
    /// None if that is not known yet.
    fn is_blocked(&mut self, key: Key) -> Option<bool> {
        // Bodies are where this tick has put them, so the target is read again. A new marker's has never been.
        read_target(self.shared, key, self.reader, 0.0);
        let RayTarget { point, owner, with_descendants } = aim(&mut self.shared.borrow_mut(), key)?;
        if let Some((owner, with_descendants)) = owner.in_tree().zip(with_descendants)
            && let Some(verdict) = self.look_for_body(key, owner, with_descendants)
        {
            return verdict;
        }
        let owner = owner.get().map(|owner| owner.clone().upcast());
        Some(self.rays.is_blocked(self.space, self.view.ray_origin(point), point, owner.as_ref()))
    }

    /// None if there is no body to look for. Reading one may run scripts.
    fn look_for_body(
        &mut self,
        key: Key,
        owner: &Gd<Node3D>,
        with_descendants: bool,
    ) -> Option<Option<bool>> {
        let node = owner.clone().upcast();
        let taken = self.shared.borrow_mut().entry_mut(key)?.1.extras.get_or_insert_default().body.take();
        let mut body = taken.unwrap_or_default();
        let kept = kept_body(&mut self.shared.borrow_mut(), key, owner, self.reader);
        let (bounds, points) = kept.unwrap_or_else(|| {
            let bounds = body.bounds.oriented_box(owner, with_descendants, self.reader);
            (bounds, landmarks(&mut body.bounds.solids(self.reader)).take(Sweep::POINTS).collect())
        });
        let verdict = (!points.is_empty()).then(|| {
            body.sweep.take_turn(&points, &mut self.spare_rays, |&point| {
                self.rays.is_part_blocked(self.space, self.view.ray_origin(point), point, &node, &bounds)
            })
        });
        self.shared.borrow_mut().entry_mut(key)?.1.extras.get_or_insert_default().body = Some(body);
        verdict
    }
}

/// The bounds and the landmarks that a style with `body_only` has already.
fn kept_body(
    store: &mut Store,
    key: Key,
    owner: &Gd<Node3D>,
    reader: &Reader,
) -> Option<(OrientedBox, Vec<Vec3A>)> {
    let measures_body = store.layer.markers.style_of(store.layer.markers.index_of(key)?).measures_body();
    let entry = store.entry_mut(key)?.1;
    let is_measured = entry.measured().is_none_or(|measured| measured == owner);
    let body = entry.body_box().filter(|_| measures_body && is_measured)?;
    let pose = reader.poses.of(owner);
    Some((body.placed(&pose), body.landmarks(&pose)))
}

struct RayTarget {
    point: Vec3A,
    /// Whose bodies a ray may meet there.
    owner: NodeRef<Node3D>,
    /// If the owner's body is to be looked for: whether that includes its descendants.
    with_descendants: Option<bool>,
}

fn aim(store: &mut Store, key: Key) -> Option<RayTarget> {
    let (index, entry) = store.entry_mut(key)?;
    let (owner, markers) = (owner_of(entry).into(), &store.layer.markers);
    let style = markers.style_of(index);
    let with_descendants =
        (style.occlusion_test == OcclusionTest::Target).then(|| style.projection_mode.includes_descendants());
    Some(RayTarget { point: markers.marked_point(index, &store.level), owner, with_descendants })
}

/// The node whose bodies are the marker's own. An Indicator3D straight under the level marks a
/// place, and the level's walls must still hide it.
fn owner_of(entry: &mut Entry) -> Option<Gd<Node3D>> {
    let target = entry.target.in_tree()?.clone();
    let is_level = |node: &&Gd<Node3D>| node.get_tree().get_current_scene() == Some((*node).clone().upcast());
    Some(entry.measured().filter(|node| !is_level(node)).cloned().unwrap_or(target))
}
