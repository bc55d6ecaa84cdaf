//! The field of view while aiming, and what the crosshair is on.

use glam::Vec3A;
use godot::classes::Camera3D;
use godot::prelude::*;

use super::state::State;
use super::target::followed_by;
use crate::scene::{Space, actor_of};
use crate::support::ToGlam;

/// What Camera3D accepts, in degrees.
pub const FOV_RANGE: (f32, f32) = (1.0, 179.0);

/// The metadata that holds [`Fov::zoomed`], so that a copy or a saved game made while aiming has it too.
const ZOOMED: &str = "_sightline_zoomed_fov";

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
        camera.set_fov(base.clamp(FOV_RANGE.0, FOV_RANGE.1));
        self.record(camera, None);
    }

    pub fn apply(&mut self, camera: &mut Gd<Camera3D>, scale: f32) {
        if scale != 1.0 || self.zoomed.is_some() {
            let base = self.base(camera);
            camera.set_fov((base * scale).clamp(FOV_RANGE.0, FOV_RANGE.1));
            let zoomed = (scale != 1.0).then(|| (base, camera.get_fov()));
            self.record(camera, zoomed);
        }
    }

    /// Undoes a zoom that the camera was copied or saved with.
    pub fn recover(&mut self, camera: &mut Gd<Camera3D>) {
        if camera.has_meta(ZOOMED) {
            self.zoomed = camera.get_meta(ZOOMED).try_to::<Vector2>().ok().map(|both| (both.x, both.y));
            self.apply(camera, 1.0);
        }
    }

    fn record(&mut self, camera: &mut Gd<Camera3D>, zoomed: Option<(f32, f32)>) {
        if std::mem::replace(&mut self.zoomed, zoomed) != zoomed {
            let both = zoomed.map(|(base, written)| Vector2::new(base, written).to_variant());
            camera.set_meta(ZOOMED, &both.unwrap_or_default());
        }
    }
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
        let rays = self.aim_ray.get_or_insert_default().past(actor.into_iter(), self.aim_mask);
        // It starts level with the player, so that nothing behind them can be shot.
        let start = eye + forward * (self.pose.pivot - eye).dot(forward).max(0.0).min(reach);
        let hit = rays.cast(&mut space, start, end);
        let point = rays.position_of(&hit).unwrap_or(end);
        (hit, point)
    }
}
