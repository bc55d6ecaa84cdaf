//! Casts a layer's occlusion rays, on physics ticks.

use glam::{Affine2, Vec3A};
use godot::prelude::*;

use super::entry::{Entry, measured};
use super::{Indicator3D, IndicatorLayer};
use crate::camera::Subject;
use crate::scene::{Poses, Space, actor_of, quick, view_of};

impl IndicatorLayer {
    pub(super) fn test_occlusion(mut this: Gd<Self>) {
        let shared = this.bind().store();
        let store = &mut *shared.borrow_mut();
        if !store.looks.iter_mut().any(|(slot, _)| store.field.styles[slot].occlusion_enabled) {
            return;
        }
        let Some(camera) = this.bind().active_camera() else { return };
        Space::keep_open(&camera);
        let (Some(view), Some(mut space)) = (view_of(&camera, Affine2::IDENTITY), Space::open(&camera))
        else {
            return;
        };
        // The body that carries the camera never blocks: a chase camera's target, or a first-person player.
        let carrier = Subject::of(&camera).and_then(|subject| subject.target).unwrap_or(camera.upcast());

        let node: Gd<Node> = this.clone().upcast();
        let state = &mut this.bind_mut().state;
        let carrier = std::iter::once(actor_of(&carrier.upcast()));
        let rays = state.sight.get_or_insert_default().past(carrier, state.occlusion_mask);
        store.reader.begin_update(&node);
        store.reader.poses = Poses { interpolated: false };
        store.field.test_sight(state.occlusion_rays_per_tick as usize, |field, index| {
            let (marker, Some(entry)) = (&mut field.markers[index], &mut field.payloads[index]) else {
                return false;
            };
            // Bodies are where this tick has put them, so the target is read again. A new marker's has never been.
            let (style, footprint) = (&field.styles[marker.style as usize], &mut field.footprints[index]);
            let [presence, ..] = quick::presences(std::iter::once(entry.target.maybe_freed()));
            entry.read(presence, marker, footprint, style, &mut store.reader);
            let point = Vec3A::from(marker.anchor + marker.world_offset + style.world_offset);
            rays.is_blocked(&mut space, view.ray_origin(point), point, owner_of(entry).as_ref())
        });
    }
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
