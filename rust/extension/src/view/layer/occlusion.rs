//! Casts a layer's occlusion rays, on physics ticks.

use glam::{Affine2, Vec3A};
use godot::prelude::*;
use sightline_core::marker::Key;

use super::class::IndicatorLayer;
use crate::marker::{Entry, Store, read_target};
use crate::world::{Poses, Space, Viewer, actor_of, view_of};

impl IndicatorLayer {
    pub(crate) fn test_occlusion(mut this: Gd<Self>) {
        let shared = Self::store(&this);
        if !shared.borrow().styles.iter().any(|(_, style)| style.copy.plain.occlusion_enabled) {
            return;
        }
        let Some(camera) = this.bind().state.active_camera(&this) else { return };
        Space::keep_open(&camera);
        let (Some(view), Some(mut space)) = (view_of(&camera, Affine2::IDENTITY), Space::open(&camera))
        else {
            return;
        };
        // The body that carries the camera never blocks: a chase camera's target, or a first-person player.
        let carrier = Viewer::of(&camera).and_then(|viewer| viewer.target).unwrap_or(camera.upcast());

        let mut layer = this.bind_mut();
        let mut sight = layer.state.sight.take().unwrap_or_default();
        let rays = sight.past(std::iter::once(actor_of(&carrier.upcast())), layer.state.occlusion_mask);
        let budget = layer.state.occlusion_rays_per_tick as usize;
        drop(layer);
        Store::take_in_changes();
        let due = {
            let layer = &mut shared.borrow_mut().layer;
            layer.screen.due_for_sight(&layer.markers, budget)
        };
        let mut reader = shared.borrow_mut().reader.take().unwrap_or_default();
        reader.begin_update(&this);
        reader.poses = Poses { interpolated: false };
        for key in due {
            // Bodies are where this tick has put them, so the target is read again. A new marker's has never been.
            read_target(&shared, key, &mut reader);
            let Some((point, owner)) = aim(&mut shared.borrow_mut(), key) else { continue };
            let is_blocked = rays.is_blocked(&mut space, view.ray_origin(point), point, owner.as_ref());
            let layer = &mut shared.borrow_mut().layer;
            layer.screen.record_sight(&layer.markers, key, is_blocked);
        }
        shared.borrow_mut().reader = Some(reader);
        if this.is_instance_valid() {
            this.bind_mut().state.sight = Some(sight);
        }
    }
}

/// Where a marker's ray goes, and whose bodies it may meet there.
fn aim(store: &mut Store, key: Key) -> Option<(Vec3A, Option<Gd<Node>>)> {
    let (index, entry) = store.entry_mut(key)?;
    let owner = owner_of(entry);
    Some((store.layer.markers.marked_point(index).into(), owner))
}

/// The node whose bodies are the marker's own. An Indicator3D straight under the level marks a
/// place, and the level's walls must still hide it.
fn owner_of(entry: &mut Entry) -> Option<Gd<Node>> {
    let target = entry.target.in_tree()?.clone();
    let is_level = |node: &&Gd<Node3D>| node.get_tree().get_current_scene() == Some((*node).clone().upcast());
    Some(entry.measured().filter(|node| !is_level(node)).cloned().unwrap_or(target).upcast())
}
