//! The pose of a camera that is not running: in the editor, or before its first frame.

use godot::classes::camera_3d::ProjectionType;
use godot::classes::{Camera3D, RenderingServer};
use godot::prelude::*;
use sightline_core::camera::{CameraFrame, FOV_RANGE, ResetMode, Rig, Shot};

use super::active_profiles::{describe, id_of};
use super::profile::ShoulderChaseProfile;
use crate::binding::is_in_editor;

#[derive(Default)]
pub struct Preview {
    pub profile: Option<Gd<ShoulderChaseProfile>>,
    /// The camera's field of view and planes when the renderer was last given a scaled one, and the scale.
    scaled_lens: Option<[f32; 4]>,
}

impl Preview {
    /// It steps a copy, since stepping reconciles properties, and opening a scene must change none.
    pub fn shot(&mut self, camera: &Gd<Camera3D>, rig: &Rig, frame: &CameraFrame) -> Shot {
        let mut rig = rig.clone();
        rig.cut();
        rig.config.reset_mode = ResetMode::Off;
        if let Some(profile) = self.profile.as_ref().filter(|_| is_in_editor()) {
            rig.profiles.set_weight(id_of(profile), 1.0);
            describe(&mut rig.profiles, profile);
        }
        let shot = rig.step(&CameraFrame { lock: None, ..*frame }, None);
        if is_in_editor() {
            self.scale_lens(camera, shot.fov_scale);
        }
        shot
    }

    /// Behind the node's back, since its `fov` would be saved.
    fn scale_lens(&mut self, camera: &Gd<Camera3D>, scale: f32) {
        let lens @ [fov, near, far, _] = [camera.get_fov(), camera.get_near(), camera.get_far(), scale];
        let is_perspective = camera.get_projection() == ProjectionType::PERSPECTIVE;
        let scaled = (scale != 1.0 && is_perspective).then_some(lens);
        if std::mem::replace(&mut self.scaled_lens, scaled) != scaled && is_perspective {
            let fov = (fov * scale).clamp(FOV_RANGE.0, FOV_RANGE.1);
            RenderingServer::singleton().camera_set_perspective(camera.get_camera_rid(), fov, near, far);
        }
    }
}
