//! The camera's actions in the Input Map.

use godot::classes::{Input, InputMap};
use godot::prelude::*;
use sightline_core::camera::Control;
use sightline_core::input::Binding;

use crate::binding::Diagnostics;
use crate::input::EngineEvent;

#[derive(Default)]
pub struct Actions {
    pub look_left: StringName,
    pub look_right: StringName,
    pub look_up: StringName,
    pub look_down: StringName,
    pub zoom_in: StringName,
    pub zoom_out: StringName,
    pub swap_shoulder: StringName,
    pub aim: StringName,
    pub reset: StringName,
    pub recenter: StringName,
    /// Warned of by name, since a game may assign the same one in every frame.
    missing: Vec<StringName>,
}

impl Actions {
    /// Each control that has an action, with the name of its property.
    pub fn named(&self) -> impl Iterator<Item = (Control, &'static str, &StringName)> {
        let all = [
            (Control::LookLeft, "look_left_action", &self.look_left),
            (Control::LookRight, "look_right_action", &self.look_right),
            (Control::LookUp, "look_up_action", &self.look_up),
            (Control::LookDown, "look_down_action", &self.look_down),
            (Control::ZoomIn, "zoom_in_action", &self.zoom_in),
            (Control::ZoomOut, "zoom_out_action", &self.zoom_out),
            (Control::SwapShoulder, "swap_shoulder_action", &self.swap_shoulder),
            (Control::Aim, "aim_action", &self.aim),
            (Control::Reset, "reset_action", &self.reset),
            (Control::Recenter, "recenter_action", &self.recenter),
        ];
        let empty = StringName::default();
        all.into_iter().filter(move |(_, _, action)| **action != empty)
    }

    /// What an event does to each control whose action it is bound to.
    pub fn bindings_of(&self, input: &EngineEvent) -> Vec<(Control, Binding)> {
        let cancel =
            input.event.source().and_then(|_| Some((Control::Cancel, input.binding(&"ui_cancel".into())?)));
        self.named()
            .filter_map(|(control, _, action)| Some((control, input.binding(action)?)))
            .chain(cancel)
            .collect()
    }

    /// The strength of each as it stands. One that is not in the Input Map gets a warning.
    pub fn poll(&mut self, diagnostics: &mut Diagnostics) -> Vec<(Control, f32)> {
        let (mut strengths, mut missing) = (Vec::new(), std::mem::take(&mut self.missing));
        for (control, property, action) in self.named() {
            if InputMap::singleton().has_action(action) {
                strengths.push((control, Input::singleton().get_action_strength(action)));
            } else if !missing.contains(action) {
                missing.push(action.clone());
                diagnostics
                    .warning(property, format_args!("there is no action \"{action}\" in the Input Map."));
            }
        }
        self.missing = missing;
        strengths
    }
}
