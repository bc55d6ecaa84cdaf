//! Turns the engine's events into plain ones, and matches them against the Input Map.

use glam::Vec2;
use godot::classes::{
    InputEvent, InputEventAction, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey,
    InputEventMagnifyGesture, InputEventMouseButton, InputEventMouseMotion, InputEventPanGesture,
    InputEventScreenDrag, InputEventScreenTouch, InputEventWithModifiers, InputMap, Viewport,
};
use godot::global::{JoyButton, Key, MouseButton};
use godot::prelude::*;
use sightline_core::input::{Binding, Device, Event, Kind, Source};

use crate::binding::{NodeRef, ToGlam};

/// What an interactable with no action answers to. The key is by its place, beside WASD.
pub const USUAL_KEY: Key = Key::E;
pub const USUAL_BUTTON: JoyButton = JoyButton::X;
/// The device of a mouse event that stands for a touch, or of a touch that stands for the mouse.
const EMULATED: i32 = -1;

/// A plain event, with what is needed to ask the engine about it.
pub struct EngineEvent {
    pub event: Event,
    /// The viewport that its position is in. None if it has come by a way that leaves it no place in the picture.
    pub viewport: NodeRef<Viewport>,
    pub(super) original: Option<Gd<InputEvent>>,
}

impl EngineEvent {
    /// None for a kind that neither node uses.
    pub(super) fn decode(original: &Gd<InputEvent>, viewport: Option<Gd<Viewport>>) -> Option<Self> {
        Some(Self { event: decode(original)?, viewport: viewport.into(), original: Some(original.clone()) })
    }

    /// For what the engine tells by a signal or a notification.
    pub(super) fn notice(kind: Kind) -> Self {
        Self { event: Event::new(kind, None), viewport: NodeRef::default(), original: None }
    }

    /// What it does to an action, if it is bound to that. A scroll is bound as the wheel is.
    pub fn binding(&self, action: &StringName) -> Option<Binding> {
        let is_pressed = !matches!(self.event.kind, Kind::Release { .. });
        match (self.event.source(), self.event.kind) {
            (Some(Source::MouseButton(button)), _) => self.click_binding(action, button, is_pressed),
            (_, Kind::Scroll(notches)) => {
                let wheel = if notches > 0.0 { MouseButton::WHEEL_DOWN } else { MouseButton::WHEEL_UP };
                self.click_binding(action, wheel.ord(), false)
            }
            (None, _) => None,
            _ => {
                let mut map = InputMap::singleton();
                let original = self
                    .original
                    .as_ref()
                    .filter(|event| map.has_action(action) && event.is_action(action))?;
                Some(Binding {
                    is_pressed: original.is_action_pressed_ex(action).allow_echo(true).done(),
                    strength: finite(original.get_action_strength(action)),
                    dead_zone: map.action_get_deadzone(action),
                    is_exact: original.is_action_ex(action).exact_match(true).done(),
                })
            }
        }
    }

    /// The same for a prompt, where any finger is a left click and an empty action is the usual key or button.
    pub fn prompt_binding(&self, action: &StringName) -> Option<Binding> {
        let is_pressed = matches!(self.event.kind, Kind::Press { .. });
        let usual = Binding { is_pressed, is_exact: self.modifiers() == 0, ..Binding::PRESSED };
        match (self.event.source()?, action.is_empty()) {
            _ if self.event.is_emulated => None,
            (Source::Finger(_), false) => self.click_binding(action, MouseButton::LEFT.ord(), is_pressed),
            (_, false) => self.binding(action),
            (Source::Key(key), true) if key == USUAL_KEY.ord() => Some(usual),
            (Source::PadButton { button, .. }, true) if button == USUAL_BUTTON.ord() => Some(usual),
            _ => None,
        }
    }

    /// The engine would also compare device numbers, and the mouse's differs between its versions.
    fn click_binding(&self, action: &StringName, button: i32, is_pressed: bool) -> Option<Binding> {
        let mut map = InputMap::singleton();
        let bound = map.has_action(action).then(|| map.action_get_events(action))?;
        let clicks = bound.iter_shared().filter_map(|event| event.try_cast::<InputEventMouseButton>().ok());
        let held = self.modifiers();
        let needed = clicks
            .filter(|click| click.get_button_index().ord() == button)
            .map(|click| click.get_modifiers_mask().ord());
        let is_exact = needed.filter(|needed| needed & !held == 0).map(|needed| needed == held).max()?;
        Some(Binding { is_pressed, strength: is_pressed.into(), dead_zone: 0.0, is_exact })
    }

    fn modifiers(&self) -> u64 {
        let event = self.original.clone().and_then(|event| event.try_cast::<InputEventWithModifiers>().ok());
        event.map_or(0, |event| event.get_modifiers_mask().ord())
    }
}

fn decode(event: &Gd<InputEvent>) -> Option<Event> {
    let (pad, is_emulated) = (event.get_device(), event.get_device() == EMULATED);
    let button = |source, notches| match event.is_pressed() {
        true => Kind::Press { source, is_echo: event.is_echo(), notches },
        false => Kind::Release { source, is_canceled: event.is_canceled() },
    };
    let pointed = |kind, is_touch: bool, position: Vector2| {
        let device = if is_touch == is_emulated { Device::Keyboard } else { Device::Touch };
        let position = Some(position.to_glam()).filter(|position| position.is_finite());
        Event { kind, device: Some(device), position, is_emulated }
    };
    Some(match_class! { event.clone(),
        motion @ InputEventMouseMotion => {
            pointed(Kind::MouseMove(pixels(motion.get_screen_relative(), motion.get_relative())), false, motion.get_position())
        },
        motion @ InputEventJoypadMotion => {
            let kind = Kind::Axis { pad, axis: motion.get_axis().ord(), tilt: finite(motion.get_axis_value()) };
            Event::new(kind, Some(Device::Pad(pad)))
        },
        key @ InputEventKey => {
            // Events that scripts make have only one of the two codes.
            let code = Some(key.get_physical_keycode()).filter(|&code| code != Key::NONE).unwrap_or(key.get_keycode());
            Event::new(button(Source::Key(code.ord()), 1.0), Some(Device::Keyboard))
        },
        click @ InputEventMouseButton => {
            // Wheels without fine scrolling report a factor of 0.
            let notches = Some(click.get_factor()).filter(|factor| factor.is_normal()).unwrap_or(1.0);
            pointed(button(Source::MouseButton(click.get_button_index().ord()), notches), false, click.get_position())
        },
        press @ InputEventJoypadButton => {
            let source = Source::PadButton { pad, button: press.get_button_index().ord() };
            Event::new(button(source, 1.0), Some(Device::Pad(pad)))
        },
        touch @ InputEventScreenTouch => {
            pointed(button(Source::Finger(touch.get_index()), 1.0), true, touch.get_position())
        },
        drag @ InputEventScreenDrag => {
            let pixels = pixels(drag.get_screen_relative(), drag.get_relative());
            pointed(Kind::Drag { finger: drag.get_index(), pixels }, true, drag.get_position())
        },
        pan @ InputEventPanGesture => Event::new(Kind::Scroll(finite(pan.get_delta().y)), None),
        pinch @ InputEventMagnifyGesture => Event::new(Kind::Pinch(finite(pinch.get_factor())), None),
        action @ InputEventAction => Event::new(button(Source::Action(action.get_action().hash_u32()), 1.0), None),
        _ => return None,
    })
}

/// Stretch modes scale `relative` and leave `screen_relative` alone. Events that scripts make often have only the first.
fn pixels(screen_relative: Vector2, relative: Vector2) -> Vec2 {
    let pixels = if screen_relative == Vector2::ZERO { relative } else { screen_relative };
    pixels.to_glam().map(finite)
}

fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}
