//! What the crosshair is on.

use glam::Vec3A;
use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::camera::{BodyHit, crosshair_hit};

use super::state::CameraState;
use super::target::followed_by;
use crate::binding::ToGlam;
use crate::world::{Rays, Space, actor_of};

/// The default of `get_aim_point()`, in metres.
const USUAL_REACH: f32 = 200.0;
/// A shot goes this much farther than the point, so that rounding does not stop it short of that surface.
const OVERSHOOT: f32 = 0.05;

impl CameraState {
    /// Returns the hit, which may be empty, and the point that is aimed at.
    pub fn cast_aim_ray(
        &mut self,
        camera: &Gd<Camera3D>,
        reach: f32,
        ignores_shake: bool,
    ) -> (VarDictionary, Vec3A) {
        let pose =
            if camera.is_inside_tree() { camera.get_camera_transform() } else { camera.get_transform() }
                .to_glam();
        let axis = if ignores_shake { self.shot.shake.inverse() * Vec3A::NEG_Z } else { Vec3A::NEG_Z };
        let (eye, forward) = (pose.translation, pose.matrix3 * axis);
        let end = eye + forward * reach;
        let head = self.shot.head;
        let hit = self.aim_rays(camera).and_then(|(rays, mut space)| {
            crosshair_hit((eye, forward), reach, head, |from, to| {
                let details = rays.cast(&mut space, from, to);
                let body = details.get("rid")?.try_to::<Rid>().ok()?.to_u64();
                Some(BodyHit { surface: rays.surface_of(&details)?, body, details })
            })
        });
        hit.map_or((VarDictionary::new(), end), |hit| (hit.details, hit.surface.position))
    }

    /// What a shot from a point meets first on its way to the point that is aimed at. It may be empty.
    pub fn cast_shot(&mut self, camera: &Gd<Camera3D>, from: Vec3A) -> VarDictionary {
        let aimed_at = self.cast_aim_ray(camera, USUAL_REACH, self.aim_ignores_shake).1;
        let to = aimed_at + (aimed_at - from).normalize_or_zero() * OVERSHOOT;
        let hit = self.aim_rays(camera).map(|(rays, mut space)| rays.cast_from_inside(&mut space, from, to));
        hit.unwrap_or_default()
    }

    /// They pass through the player.
    fn aim_rays(&mut self, camera: &Gd<Camera3D>) -> Option<(&mut Rays, Space)> {
        let space = camera.is_inside_tree().then(|| Space::open(camera))??;
        let actor = followed_by(camera, &self.target).map(|target| actor_of(&target.upcast()));
        Some((self.aim_ray.get_or_insert_default().past(actor.into_iter(), self.aim_mask), space))
    }
}
