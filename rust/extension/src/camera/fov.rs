//! The field of view while aiming.

use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::camera::{FOV_RANGE, Zoomed};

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

    /// For the moment before drawing. A tween or a timer that writes `fov` does so after the camera's
    /// update, and that value would be drawn unzoomed.
    pub fn zoom_late_value(&mut self, camera: &mut Gd<Camera3D>, scale: f32) {
        if self.0.zoomed.is_some_and(|zoomed| zoomed.written != camera.get_fov()) {
            if !camera.get_tree().get_processed_tweens().is_empty() {
                self.0.notice_tween(camera.get_fov());
            }
            self.apply(camera, scale, 0.0);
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
