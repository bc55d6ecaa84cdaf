//! What the crosshair is on.

use glam::Vec3A;
use godot::classes::Camera3D;
use godot::prelude::*;

use super::state::CameraState;
use super::target::followed_by;
use crate::binding::ToGlam;
use crate::world::{Space, actor_of};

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
        let Some(mut space) = camera.is_inside_tree().then(|| Space::open(camera)).flatten() else {
            return (VarDictionary::new(), end);
        };
        let actor = followed_by(camera, &self.target).map(|target| actor_of(&target.upcast()));
        let rays = self.aim_ray.get_or_insert_default().past(actor.into_iter(), self.aim_mask);
        // It starts level with the player, so that nothing behind them can be shot.
        let start = eye + forward * (self.shot.head - eye).dot(forward).max(0.0).min(reach);
        let hit = rays.cast(&mut space, start, end);
        let point = rays.position_of(&hit).unwrap_or(end);
        (hit, point)
    }
}
