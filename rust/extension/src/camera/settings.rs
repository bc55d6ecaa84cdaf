//! Moves settings between the camera's properties and their JSON.

use godot::classes::Camera3D;
use godot::global::Error;
use godot::prelude::*;
use sightline_core::camera::settings::{MAX_BYTES, Number, Preferences, SavedView, Settings};
use sightline_core::camera::wrap;

use super::class::ShoulderChaseCamera;
use crate::binding::Stored;

const METHOD: &str = "apply_settings_json";

impl ShoulderChaseCamera {
    pub(super) fn settings(&self, include_view: bool) -> Settings {
        let (rig, look) = (&self.state.rig, &self.state.controls.look);
        let number = |value| Some(Number(value));
        let preferences = Preferences {
            mouse_sensitivity: number(look.mouse_sensitivity),
            stick_speed: number(look.stick_speed),
            stick_deadzone: number(look.stick_deadzone),
            stick_exponent: number(look.stick_exponent),
            stick_acceleration_time: number(look.stick_acceleration_time),
            aim_sensitivity_scale: number(rig.config.aim_sensitivity_scale),
            invert_x: Some(look.invert_x),
            invert_y: Some(look.invert_y),
            reset_mode: Some(rig.config.reset_mode),
            reset_delay: number(rig.config.reset_delay),
            fov: number(self.state.fov.base(&self.base())),
            shake_angle: number(rig.config.shake_angle),
            aim_toggle: Some(self.state.controls.aim_toggle),
            look_y_scale: number(look.look_y_scale),
            motion_scale: number(rig.config.motion_scale),
            ..Preferences::default()
        };
        let view = SavedView {
            yaw: number(wrap(rig.intent.yaw + rig.twist())),
            pitch: number(rig.intent.pitch),
            distance: number(rig.intent.distance),
            shoulder: Some(rig.intent.shoulder),
            ..SavedView::default()
        };
        Settings::new(preferences, include_view.then_some(view))
    }

    pub(super) fn apply_settings(this: Gd<Self>, text: &GString) -> Error {
        // One character over the limit is enough to refuse it, so the rest is not converted.
        let text = if text.len() > MAX_BYTES { text.left(MAX_BYTES as i64 + 1) } else { text.clone() };
        let (settings, unknown_keys) = match Settings::parse(&text.to_string()) {
            Ok(parsed) => parsed,
            Err(fault) => {
                this.bind()
                    .diagnostics
                    .error_each_time(METHOD, format_args!("{fault}. Nothing was changed."));
                return Error::ERR_PARSE_ERROR;
            }
        };
        for key in unknown_keys {
            let hint = if key.contains('.') { "" } else { " Settings go under \"preferences\" or \"view\"." };
            let cause = format_args!("the unknown key \"{key}\" was ignored.{hint}");
            this.bind().diagnostics.warning_each_time(METHOD, cause);
        }
        Self::apply_preferences(this.clone(), settings.preferences.unwrap_or_default());
        Self::apply_view(this, settings.view.unwrap_or_default());
        Error::OK
    }

    fn apply_preferences(mut this: Gd<Self>, preferences: Preferences) {
        Self::apply_numbers(
            &this,
            &[
                (preferences.mouse_sensitivity, Self::set_mouse_sensitivity),
                (preferences.stick_speed, Self::set_stick_speed),
                (preferences.stick_deadzone, Self::set_stick_deadzone),
                (preferences.stick_exponent, Self::set_stick_exponent),
                (preferences.stick_acceleration_time, Self::set_stick_acceleration_time),
                (preferences.aim_sensitivity_scale, Self::set_aim_sensitivity_scale),
                (preferences.reset_delay, Self::set_reset_delay),
                (preferences.shake_angle, Self::set_shake_angle),
                (preferences.look_y_scale, Self::set_look_y_scale),
                (preferences.motion_scale, Self::set_motion_scale),
            ],
        );
        if let Some(inverted) = preferences.invert_x {
            Self::set_invert_x(this.clone(), inverted);
        }
        if let Some(inverted) = preferences.invert_y {
            Self::set_invert_y(this.clone(), inverted);
        }
        if let Some(toggles) = preferences.aim_toggle {
            Self::set_aim_toggle(this.clone(), toggles);
        }
        if let Some(mode) = preferences.reset_mode {
            Self::set_reset_mode(this.clone(), mode.read());
        }
        if let Some(Number(fov)) = preferences.fov {
            let mut camera: Gd<Camera3D> = this.clone().upcast();
            this.bind_mut().state.fov.set_base(&mut camera, fov);
        }
    }

    /// The shoulder comes last, since its signal's handlers may do anything.
    fn apply_view(this: Gd<Self>, view: SavedView) {
        let yaw = view.yaw.map(|Number(yaw)| Number(yaw - this.bind().state.rig.twist()));
        Self::apply_numbers(
            &this,
            &[(yaw, Self::set_yaw), (view.pitch, Self::set_pitch), (view.distance, Self::set_distance)],
        );
        if let Some(shoulder) = view.shoulder {
            Self::set_shoulder(this, shoulder.read());
        }
    }

    /// Through the setters, which know the ranges.
    fn apply_numbers(this: &Gd<Self>, numbers: &[(Option<Number>, Setter)]) {
        for &(number, set) in numbers {
            if let Some(Number(value)) = number {
                set(this.clone(), value.into());
            }
        }
    }
}

type Setter = fn(Gd<ShoulderChaseCamera>, f64);
