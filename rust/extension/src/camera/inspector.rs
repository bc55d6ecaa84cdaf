//! What the editor shows of a camera.

use godot::classes::Camera3D;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use sightline_core::camera::{ResetMode, Shoulder};

use super::class::ShoulderChaseCameraProperty as Property;
use super::state::CameraState;
use super::target::followed_by;
use crate::binding::hide_unless;
use crate::input::{action_warning, offer_actions};
use sightline_core::camera::MouseLook;

pub const HIDES_OTHERS: &[Property] = &[
    Property::Shoulder,
    Property::InputEnabled,
    Property::MouseLook,
    Property::ResetMode,
    Property::ResetPitchEnabled,
    Property::CollisionEnabled,
    Property::StartRecentered,
    Property::RecenterAction,
];

/// The camera sets these itself. Saving them would change a scene whenever its preview moved.
const DERIVED: &[&str] = &[
    "transform",
    "position",
    "rotation",
    "quaternion",
    "basis",
    "scale",
    "rotation_edit_mode",
    "rotation_order",
    "top_level",
];

#[rustfmt::skip]
const INPUT: &[&str] = &[
    "mouse_look", "drag_button", "mouse_sensitivity", "stick_speed", "stick_deadzone", "stick_exponent",
    "stick_acceleration_time", "joypad_device", "touch_enabled", "invert_x", "invert_y", "zoom_step", "aim_sensitivity_scale",
    "look_left_action", "look_right_action", "look_up_action", "look_down_action", "zoom_in_action",
    "zoom_out_action", "swap_shoulder_action", "aim_action", "reset_action", "recenter_action", "look_y_scale", "aim_toggle",
];

pub fn validate(state: &CameraState, property: &mut PropertyInfo) {
    if DERIVED.iter().any(|&name| property.property_name == name) {
        property.usage = PropertyUsageFlags::NONE;
    }
    offer_actions(property);
    let (config, controls) = (&state.rig.config, &state.controls);
    let (mode, recenters) = (config.reset_mode, state.start_recentered || !state.actions.recenter.is_empty());
    hide_unless(
        property,
        &[
            (state.rig.intent.shoulder != Shoulder::Center, &["shoulder_offset"]),
            (controls.enabled, INPUT),
            (controls.mouse_look == MouseLook::Drag, &["drag_button"]),
            (mode != ResetMode::Off, &["reset_delay"]),
            // `reset_now()` goes to a preset heading when resets are off.
            (matches!(mode, ResetMode::Cardinal | ResetMode::Off), &["reset_heading_count", "reset_north"]),
            (matches!(mode, ResetMode::BehindTarget | ResetMode::BehindMotion), &["slope_follow"]),
            (mode == ResetMode::BehindTarget || recenters, &["facing_node", "facing_yaw_offset"]),
            (config.reset_pitch_enabled || recenters, &["reset_pitch"]),
            (mode == ResetMode::BehindMotion, &["reset_min_speed"]),
            (
                state.obstacles.enabled,
                &[
                    "collision_mask",
                    "collision_radius",
                    "collision_hold_time",
                    "collision_recovery_time",
                    "thin_obstacle_width",
                ],
            ),
        ],
    );
}

pub fn warnings(state: &CameraState, camera: &Gd<Camera3D>) -> PackedStringArray {
    let config = &state.rig.config;
    let mut warnings = PackedStringArray::new();
    match followed_by(camera, &state.target) {
        None => warnings.push("There is no target to follow. Set Target, or put the camera under the player's body."),
        Some(target) if state.target.get().is_none() && is_level(&target) => warnings.push(
            "This camera is not under the player. Drag it onto the player's body, or set Target. As it is, it follows its parent, and passes through every body under that.",
        ),
        Some(_) => {}
    }
    if config.min_pitch > config.max_pitch {
        warnings.push("Min Pitch is above Max Pitch, so the two are used the other way round.");
    }
    if config.min_distance > config.max_distance {
        warnings.push("Min Distance is above Max Distance, so the two are used the other way round.");
    }
    for (_, property, action) in state.actions.named() {
        let property = GString::from(property).capitalize().to_string();
        warnings.extend(action_warning(&property, action).as_ref().map(GString::from));
    }
    warnings
}

fn is_level(node: &Gd<Node3D>) -> bool {
    let holds = |class: &str| !node.find_children_ex("*").type_(class).owned(false).done().is_empty();
    !node.is_class("PhysicsBody3D") && (holds("PhysicsBody3D") || holds("CSGShape3D") || holds("GridMap"))
}
