//! Casts a layer's occlusion rays, on physics ticks.

use glam::{Affine2, Vec3A};
use godot::prelude::*;
use sightline_core::indicator::Key;

use crate::camera::Viewer;
use crate::indicator::{Indicator3D, IndicatorLayer};
use crate::marker::entry::{Entry, measured};
use crate::marker::store::Store;
use crate::marker::targets::read_target;
use crate::world::{Poses, Space, actor_of, view_of};

impl IndicatorLayer {
    pub(crate) fn test_occlusion(mut this: Gd<Self>) {
        let shared = this.bind().store();
        if !shared.borrow_mut().looks.iter_mut().any(|(_, look)| look.copy.plain.occlusion_enabled) {
            return;
        }
        let Some(camera) = this.bind().active_camera() else { return };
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
        let due = shared.borrow_mut().field.due_for_sight(layer.state.occlusion_rays_per_tick as usize);
        drop(layer);
        let mut reader = shared.borrow_mut().reader.take().unwrap_or_default();
        reader.begin_update(&this);
        reader.poses = Poses { interpolated: false };
        for key in due {
            // Bodies are where this tick has put them, so the target is read again. A new marker's has never been.
            read_target(&shared, key, &mut reader);
            let Some((point, owner)) = aim(&mut shared.borrow_mut(), key) else { continue };
            let is_blocked = rays.is_blocked(&mut space, view.ray_origin(point), point, owner.as_ref());
            shared.borrow_mut().field.record_sight(key, is_blocked);
        }
        shared.borrow_mut().reader = Some(reader);
        if this.is_instance_valid() {
            this.bind_mut().state.sight = Some(sight);
        }
    }
}

/// Where a marker's ray goes, and whose bodies it may meet there.
fn aim(store: &mut Store, key: Key) -> Option<(Vec3A, Option<Gd<Node>>)> {
    let (entry, marker) = store.entry_mut(key)?;
    let (point, style, owner) = (marker.anchor + marker.world_offset, marker.style, owner_of(entry));
    Some(((point + store.field.styles[style as usize].world_offset).into(), owner))
}

/// The node whose bodies are the marker's own. An Indicator3D straight under the level marks a
/// place, and the level's walls must still hide it.
fn owner_of(entry: &mut Entry) -> Option<Gd<Node>> {
    let target = entry.target.in_tree()?;
    let measured = entry.extras.as_mut().and_then(|extras| measured(&mut extras.bounds_target, target));
    let is_level = |node: &&Gd<Node3D>| {
        target.is_dynamic_class_of::<Indicator3D>()
            && node.get_tree().get_current_scene() == Some((*node).clone().upcast())
    };
    Some(measured.filter(|node| !is_level(node)).unwrap_or(target).clone().upcast())
}
