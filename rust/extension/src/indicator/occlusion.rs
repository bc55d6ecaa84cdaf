//! Casts a layer's occlusion rays, on physics ticks.

use glam::{Affine2, Vec3A};
use godot::prelude::*;

use super::entry::Entry;
use super::{Indicator3D, IndicatorLayer};
use crate::camera::Subject;
use crate::scene::{Exclusions, Rays, Space, actor_of, view_of};
use crate::support::ToGlam;

#[derive(Default)]
pub struct Sight {
    rays: Rays,
    exclusions: Exclusions,
}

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

        let state = &mut this.bind_mut().state;
        let Sight { rays, exclusions } = state.sight.get_or_insert_default();
        if let (bodies, true) = exclusions.under(std::iter::once(actor_of(&carrier.upcast()))) {
            rays.set_excluded(bodies);
        }
        rays.set_mask(state.occlusion_mask);
        store.field.test_sight(state.occlusion_rays_per_tick as usize, |field, index| {
            let (marker, entry) = (&field.markers[index], field.payloads[index].as_ref());
            let target = entry.and_then(|entry| entry.target.in_tree());
            // Bodies are where this tick has put them, so the target is taken there too.
            let moved = target.map_or(Vec3A::ZERO, |target| {
                target.get_global_position().to_glam() - Vec3A::from(marker.origin)
            });
            let offset = marker.world_offset + field.styles[marker.style as usize].world_offset;
            let point = Vec3A::from(marker.anchor + offset) + moved;
            rays.is_blocked(&mut space, view.ray_origin(point), point, entry.and_then(owner_of).as_ref())
        });
    }
}

/// The node whose bodies are the marker's own. An Indicator3D straight under the level marks a
/// place, and the level's walls must still hide it.
fn owner_of(entry: &Entry) -> Option<Gd<Node>> {
    let target = entry.target.in_tree()?;
    let measured = entry.extras.as_ref().and_then(|extras| extras.bounds_target.in_tree());
    let is_level = |node: &&Gd<Node3D>| {
        target.is_dynamic_class_of::<Indicator3D>()
            && node.get_tree().get_current_scene() == Some((*node).clone().upcast())
    };
    Some(measured.filter(|node| !is_level(node)).unwrap_or(target).clone().upcast())
}
