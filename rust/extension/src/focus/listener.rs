//! A picker's input properties, and what it remembers of its input.

use std::collections::HashMap;

use godot::classes::{
    InputEvent, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey, InputEventMouseMotion,
    InputMap,
};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;
use sightline_core::focus::{Flick, Hold, Trigger};
use sightline_core::prompt::Cap;

use super::aim::Pointer;
use super::interactable::FocusInteractable3D;
use crate::binding::{Clock, Connection, NodeRef, ToGlam};
use crate::input::{self, Device, JOYPAD_ANY, JOYPAD_NONE, Source};

/// What an interactable with no action answers to. The key is by its place, beside WASD.
const USUAL_KEY: Key = Key::E;
const USUAL_BUTTON: JoyButton = JoyButton::X;
/// A knock on the desk, or a worn stick, is no change of device.
const LEAST_MOTION: f32 = 3.0;
const LEAST_TILT: f32 = 0.5;

pub struct Held {
    pub interactable: NodeRef<FocusInteractable3D>,
    /// What a quick release of the same key does instead.
    pub tapped: NodeRef<FocusInteractable3D>,
    pub source: Source,
    pub hold: Hold,
}

pub struct Listener {
    pub enabled: bool,
    pub joypad_device: i32,
    pub keyboard_enabled: bool,
    pub lock_action: StringName,
    pub flick_enabled: bool,

    pub held: Option<Held>,
    pub pointer: Pointer,
    pub flick: Flick,
    pub clock: Clock,
    pub connections: Vec<Connection>,
    /// The node that brings it a window's input, for a picker in a SubViewport.
    pub relay: NodeRef<Node>,
    /// Whether the window's present event has come the ordinary way.
    pub was_delivered: bool,
    last_device: Option<Device>,
    /// The pad that last tilted the right stick.
    flicking_pad: i32,
    /// By pad, axis and whether it is the positive way.
    triggers: HashMap<(i32, i32, bool), Trigger>,
}

impl Default for Listener {
    fn default() -> Self {
        Self {
            enabled: true,
            joypad_device: JOYPAD_ANY,
            keyboard_enabled: true,
            lock_action: StringName::default(),
            flick_enabled: false,
            held: None,
            pointer: Pointer::default(),
            flick: Flick::default(),
            clock: Clock::default(),
            connections: Vec::new(),
            relay: NodeRef::default(),
            was_delivered: false,
            last_device: None,
            flicking_pad: 0,
            triggers: HashMap::new(),
        }
    }
}

impl Listener {
    pub fn obeys(&self, device: Option<Device>) -> bool {
        match device {
            Some(Device::Pad(pad)) => input::obeys_pad(self.joypad_device, pad),
            Some(_) => self.keyboard_enabled,
            None => true,
        }
    }

    /// Any event, before the interface sees it, and perhaps twice. Returns the hold that it ends.
    pub fn observe(&mut self, event: &Gd<InputEvent>) -> Option<Held> {
        let device = Device::of(event);
        if !self.obeys(device) {
            return None;
        }
        let is_deliberate = match_class! { event.clone(),
            motion @ InputEventJoypadMotion => self.observe_axis(&motion) > LEAST_TILT,
            motion @ InputEventMouseMotion => pixels_of(&motion).length() >= LEAST_MOTION,
            _ => event.is_pressed() && !event.is_echo(),
        };
        self.last_device = device.filter(|_| is_deliberate).or(self.last_device);
        let is_released = match &self.held.as_ref()?.source {
            &Source::PadAxis { pad, axis, is_positive } => {
                !self.triggers.get(&(pad, axis, is_positive)).is_some_and(Trigger::is_down)
            }
            source => !event.is_pressed() && Source::of(event).as_ref() == Some(source),
        };
        self.held.take_if(|_| is_released)
    }

    /// Returns how far it is tilted.
    fn observe_axis(&mut self, motion: &Gd<InputEventJoypadMotion>) -> f32 {
        let (pad, axis, tilt) = (motion.get_device(), motion.get_axis(), motion.get_axis_value());
        for (is_positive, tilt) in [(true, tilt), (false, -tilt)] {
            self.triggers.entry((pad, axis.ord(), is_positive)).or_default().move_to(tilt.max(0.0));
        }
        let stick_axis = [JoyAxis::RIGHT_X, JoyAxis::RIGHT_Y].iter().position(|&known| known == axis);
        // Another pad's drift must not bring the stick back.
        if let Some(axis) = stick_axis.filter(|_| pad == self.flicking_pad || tilt.abs() > LEAST_TILT) {
            self.flicking_pad = pad;
            self.flick.tilt(axis, tilt);
        }
        tilt.abs()
    }

    /// Whether an event is a fresh press of an action, or with none of the usual key or button. An `is_exact`
    /// match has the same modifiers.
    pub fn is_press_of(&self, event: &Gd<InputEvent>, action: &StringName, is_exact: bool) -> bool {
        if action.is_empty() {
            return event.is_pressed()
                && !event.is_echo()
                && match_class! { event.clone(),
                    key @ InputEventKey => {
                        Source::of(event) == Some(Source::Key(USUAL_KEY.ord()))
                            && (!is_exact || key.get_modifiers_mask().ord() == 0)
                    },
                    button @ InputEventJoypadButton => button.get_button_index() == USUAL_BUTTON,
                    _ => false,
                };
        }
        InputMap::singleton().has_action(action)
            && event.is_action_pressed_ex(action).exact_match(is_exact).done()
            && trigger_of(event).is_none_or(|key| {
                self.triggers.get(&key).is_some_and(|trigger| trigger.is_fresh_press(dead_zone_of(action)))
            })
    }

    /// An axis that has pressed an action must come back before it presses another.
    pub fn spend(&mut self, event: &Gd<InputEvent>, action: &StringName) {
        if let Some(trigger) = trigger_of(event).and_then(|key| self.triggers.get_mut(&key)) {
            trigger.press(dead_zone_of(action));
        }
    }

    /// A pad that is unplugged sends no releases.
    pub fn drop_pad(&mut self, pad: i32) {
        self.held.take_if(|held| held.source.pad() == Some(pad));
        self.triggers.retain(|&(other, ..), _| other != pad);
        self.last_device.take_if(|device| *device == Device::Pad(pad));
        if pad == self.flicking_pad {
            self.flick = Flick::default();
        }
    }

    /// On the device last used. If the action has nothing there, on another that the player has.
    pub fn cap_of(&self, action: &StringName) -> Option<Cap> {
        let pad = (self.joypad_device != JOYPAD_NONE).then(|| Device::Pad(self.joypad_device.max(0)));
        let last = self.last_device.filter(|&device| self.obeys(Some(device)));
        let others = self.keyboard_enabled.then_some(Device::Keyboard).into_iter().chain(pad);
        last.into_iter().chain(others.filter(|_| last != Some(Device::Touch))).find_map(|device| match device
        {
            _ if !action.is_empty() => input::cap_of_action(action, device),
            Device::Keyboard => Some(input::cap_of_key(USUAL_KEY)),
            Device::Pad(pad) => Some(input::cap_of_pad_button(USUAL_BUTTON, pad)),
            Device::Touch => None,
        })
    }
}

/// Stretch modes scale `relative` and leave `screen_relative` alone. Events that scripts make often have only the first.
pub fn pixels_of(motion: &InputEventMouseMotion) -> glam::Vec2 {
    let pixels = motion.get_screen_relative();
    if pixels == Vector2::ZERO { motion.get_relative() } else { pixels }.to_glam()
}

fn trigger_of(event: &Gd<InputEvent>) -> Option<(i32, i32, bool)> {
    match Source::of(event)? {
        Source::PadAxis { pad, axis, is_positive } => Some((pad, axis, is_positive)),
        _ => None,
    }
}

fn dead_zone_of(action: &StringName) -> f32 {
    InputMap::singleton().action_get_deadzone(action)
}
