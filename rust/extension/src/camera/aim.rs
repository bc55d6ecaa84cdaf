//! The field of view while aiming, and what the crosshair is on.

use glam::Vec3A;
use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::camera::{FOV_RANGE, Zoomed};

use super::ShoulderChaseCamera;
use super::target::followed_by;
use super::update::CameraState;
use crate::binding::ToGlam;
use crate::world::{Space, actor_of};

/// The metadata that holds the unzoomed value, so that a copy or a saved game made while aiming has it too.
const ZOOMED: &str = "_sightline_zoomed_fov";

/// Scales the camera's `fov` without losing the one that the game set.
#[derive(Default)]
pub struct Fov(sightline_core::camera::Fov);

impl Fov {
    pub fn base(&self, camera: &Camera3D) -> f32 {
        self.0.base(camera.get_fov())
    }

    pub fn set_base(&mut self, camera: &mut Gd<Camera3D>, base: f32) {
        camera.set_fov(base.clamp(FOV_RANGE.0, FOV_RANGE.1));
        *self = Self::default();
        camera.set_meta(ZOOMED, &Variant::nil());
    }

    pub fn apply(&mut self, camera: &mut Gd<Camera3D>, scale: f32, delta: f32) {
        let before = self.0.zoomed;
        if scale != 1.0 || before.is_some() {
            let fov = self.0.scale(camera.get_fov(), scale, delta);
            camera.set_fov(fov);
        }
        if self.0.zoomed != before {
            let both = self.0.zoomed.map(|zoomed| Vector2::new(zoomed.base, zoomed.written).to_variant());
            camera.set_meta(ZOOMED, &both.unwrap_or_default());
        }
    }

    /// Undoes a zoom that the camera was copied or saved with.
    pub fn recover(&mut self, camera: &mut Gd<Camera3D>) {
        if camera.has_meta(ZOOMED) {
            let both = camera.get_meta(ZOOMED).try_to::<Vector2>().ok();
            self.0.zoomed = both.map(|both| Zoomed { base: both.x, written: both.y });
            self.apply(camera, 1.0, 0.0);
        }
    }
}

/// For the moment before drawing. A tween or a timer that writes `fov` does so after the camera's
/// update, and that value would be drawn unzoomed. It does nothing to any other kind of camera.
pub fn zoom_late_fov(camera: &Gd<Camera3D>) {
    let Ok(mut chase) = camera.clone().try_cast::<ShoulderChaseCamera>() else { return };
    let CameraState { fov, shot, .. } = &mut chase.bind_mut().state;
    if fov.0.zoomed.is_some_and(|zoomed| zoomed.written != camera.get_fov()) {
        if !camera.get_tree().get_processed_tweens().is_empty() {
            fov.0.notice_tween(camera.get_fov());
        }
        fov.apply(&mut camera.clone(), shot.fov_scale, 0.0);
    }
}

impl CameraState {
    /// Returns the hit, which may be empty, and the point that is aimed at.
    pub fn cast_aim_ray(&mut self, camera: &Gd<Camera3D>, reach: f32) -> (VarDictionary, Vec3A) {
        let pose =
            if camera.is_inside_tree() { camera.get_camera_transform() } else { camera.get_transform() }
                .to_glam();
        let (eye, forward) = (pose.translation, -pose.matrix3.z_axis);
        let end = eye + forward * reach;
        let Some(mut space) = camera.is_inside_tree().then(|| Space::open(camera)).flatten() else {
            return (VarDictionary::new(), end);
        };
        let actor = followed_by(camera, &self.target).map(|target| actor_of(&target.upcast()));
        let rays = self.aim_ray.get_or_insert_default().past(actor.into_iter(), self.aim_mask);
        // It starts level with the player, so that nothing behind them can be shot.
        let start = eye + forward * (self.shot.pivot - eye).dot(forward).max(0.0).min(reach);
        let hit = rays.cast(&mut space, start, end);
        let point = rays.position_of(&hit).unwrap_or(end);
        (hit, point)
    }
}
