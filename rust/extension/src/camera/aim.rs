//! The field of view while aiming, and what the crosshair is on.

use glam::Vec3A;
use godot::classes::Camera3D;
use godot::prelude::*;

use super::state::State;
use super::target::followed_by;
use crate::scene::{Exclusions, Rays, Space, actor_of};
use crate::support::ToGlam;

/// What Camera3D accepts, in degrees.
pub const FOV_RANGE: (f32, f32) = (1.0, 179.0);

/// Scales the camera's `fov` without losing the one that the game set.
#[derive(Default)]
pub struct Fov {
    /// The game's value, and the scaled one that was written over it.
    zoomed: Option<(f32, f32)>,
}

impl Fov {
    /// A value that this did not write is the game's, and is the new base.
    pub fn base(&self, camera: &Camera3D) -> f32 {
        let now = camera.get_fov();
        self.zoomed.filter(|&(_, written)| written == now).map_or(now, |(base, _)| base)
    }

    pub fn set_base(&mut self, camera: &mut Gd<Camera3D>, base: f32) {
        self.zoomed = None;
        camera.set_fov(base.clamp(FOV_RANGE.0, FOV_RANGE.1));
    }

    pub fn apply(&mut self, camera: &mut Gd<Camera3D>, scale: f32) {
        if scale != 1.0 || self.zoomed.is_some() {
            let base = self.base(camera);
            self.set_base(camera, base * scale);
            self.zoomed = (scale != 1.0).then(|| (base, camera.get_fov()));
        }
    }
}

#[derive(Default)]
pub struct AimRay {
    rays: Rays,
    exclusions: Exclusions,
}

impl State {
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
        let AimRay { rays, exclusions } = self.aim_ray.get_or_insert_default();
        rays.set_excluded(exclusions.under(actor.into_iter()).0);
        rays.set_mask(self.aim_mask);
        // It starts level with the player, so that nothing behind them can be shot.
        let start = eye + forward * (self.pose.pivot - eye).dot(forward).max(0.0).min(reach);
        let hit = rays.cast(&mut space, start, end);
        let point = rays.position_of(&hit).unwrap_or(end);
        (hit, point)
    }
}
