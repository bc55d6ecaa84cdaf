//! The input properties, and which control an event belongs to.

use godot::classes::{InputEvent, InputEventJoypadMotion, InputEventMouseButton, InputMap};
use godot::global::{JoyAxis, MouseButton};
use godot::prelude::*;
use sightline_core::camera::LookConfig;

use crate::binding::Choice;
use crate::input::{JOYPAD_ANY, obeys_pad};

/// A left stick that is tilted less than this may only be worn.
const LEAST_STRIDE: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub enum MouseLook {
    Capture,
    WhenCaptured,
    Drag,
    Off,
}

impl Choice for MouseLook {
    const ALL: &[Self] = &[Self::Capture, Self::WhenCaptured, Self::Drag, Self::Off];
}

/// Something that can be held down.
#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    LookLeft,
    LookRight,
    LookUp,
    LookDown,
    ZoomIn,
    ZoomOut,
    SwapShoulder,
    Aim,
    Reset,
    /// The two axes of the left stick, which only aim assist asks about.
    WalkAcross,
    WalkAlong,
}

pub struct Controls {
    pub enabled: bool,
    pub look: LookConfig,
    pub mouse_look: MouseLook,
    pub drag_button: i32,
    pub joypad_device: i32,
    pub touch_enabled: bool,
    pub look_left_action: StringName,
    pub look_right_action: StringName,
    pub look_up_action: StringName,
    pub look_down_action: StringName,
    pub zoom_in_action: StringName,
    pub zoom_out_action: StringName,
    pub swap_shoulder_action: StringName,
    pub aim_action: StringName,
    pub reset_action: StringName,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            enabled: true,
            look: LookConfig::default(),
            mouse_look: MouseLook::Capture,
            drag_button: MouseButton::RIGHT.ord(),
            joypad_device: JOYPAD_ANY,
            touch_enabled: true,
            look_left_action: StringName::default(),
            look_right_action: StringName::default(),
            look_up_action: StringName::default(),
            look_down_action: StringName::default(),
            zoom_in_action: StringName::default(),
            zoom_out_action: StringName::default(),
            swap_shoulder_action: StringName::default(),
            aim_action: StringName::default(),
            reset_action: StringName::default(),
        }
    }
}

impl Controls {
    /// Each control that has an action, with the name of its property.
    pub fn actions(&self) -> impl Iterator<Item = (Control, &'static str, &StringName)> {
        let all = [
            (Control::LookLeft, "look_left_action", &self.look_left_action),
            (Control::LookRight, "look_right_action", &self.look_right_action),
            (Control::LookUp, "look_up_action", &self.look_up_action),
            (Control::LookDown, "look_down_action", &self.look_down_action),
            (Control::ZoomIn, "zoom_in_action", &self.zoom_in_action),
            (Control::ZoomOut, "zoom_out_action", &self.zoom_out_action),
            (Control::SwapShoulder, "swap_shoulder_action", &self.swap_shoulder_action),
            (Control::Aim, "aim_action", &self.aim_action),
            (Control::Reset, "reset_action", &self.reset_action),
        ];
        let empty = StringName::default();
        all.into_iter().filter(move |(_, _, action)| **action != empty)
    }

    pub fn has_action(&self, control: Control) -> bool {
        self.actions().any(|(bound, ..)| bound == control)
    }

    /// Whether turning the wheel that way zooms, by itself or through an action. Positive is down.
    pub fn is_zoomed_by_wheel(&self, notches: f32) -> bool {
        let (control, button) = if notches > 0.0 {
            (Control::ZoomOut, MouseButton::WHEEL_DOWN)
        } else {
            (Control::ZoomIn, MouseButton::WHEEL_UP)
        };
        let mut wheel = InputEventMouseButton::new_gd();
        wheel.set_button_index(button);
        !self.has_action(control)
            || self.strengths(&wheel.upcast()).iter().any(|&(bound, _)| bound == control)
    }

    pub fn obeys(&self, pad: Option<i32>) -> bool {
        pad.is_none_or(|pad| obeys_pad(self.joypad_device, pad))
    }

    /// How hard an event presses each control that it belongs to. 0 is a release.
    pub fn strengths(&self, event: &Gd<InputEvent>) -> Vec<(Control, f32)> {
        let map = InputMap::singleton();
        let named =
            self.actions().filter(|&(_, _, action)| map.has_action(action) && event.is_action(action));
        let mut strengths: Vec<_> =
            named.map(|(control, _, action)| (control, event.get_action_strength(action))).collect();
        if let Ok(motion) = event.clone().try_cast::<InputEventJoypadMotion>() {
            let tilt = motion.get_axis_value();
            let stride = (tilt.abs() - self.look.stick_deadzone.max(LEAST_STRIDE)).max(0.0);
            match motion.get_axis() {
                JoyAxis::LEFT_X => strengths.push((Control::WalkAcross, stride)),
                JoyAxis::LEFT_Y => strengths.push((Control::WalkAlong, stride)),
                _ => {}
            }
            let (negative, positive) = match motion.get_axis() {
                JoyAxis::RIGHT_X => (Control::LookLeft, Control::LookRight),
                JoyAxis::RIGHT_Y => (Control::LookUp, Control::LookDown),
                _ => return strengths,
            };
            strengths.extend(
                [(negative, -tilt), (positive, tilt)].into_iter().filter(|&(way, _)| !self.has_action(way)),
            );
        }
        strengths
    }
}
