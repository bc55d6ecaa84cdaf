//! What a player would call the key or button that is bound to an action.

use godot::classes::{
    DisplayServer, Input, InputEvent, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey,
    InputEventMouseButton, InputEventWithModifiers, InputMap, Os,
};
use godot::global::{JoyButton, Key, MouseButton};
use godot::prelude::*;
use sightline_core::input::{Device, JOYPAD_ANY};
use sightline_core::prompt::{Cap, PadFamily};

/// Of its first binding on that device. A finger can only click. With no `family`, a pad's is told from its name.
pub fn cap_of_action(action: &StringName, device: Device, family: Option<PadFamily>) -> Option<Cap> {
    let mut map = InputMap::singleton();
    let bindings = map.has_action(action).then(|| map.action_get_events(action))?;
    bindings.iter_shared().find_map(|binding| cap_of_binding(binding, device, family))
}

/// Of the key that is where this one is on a US keyboard.
pub fn cap_of_key(place: Key) -> Cap {
    Cap::key(name_of_key(in_layout(place)))
}

pub fn cap_of_pad_button(button: JoyButton, pad: i32, family: Option<PadFamily>) -> Cap {
    let family = family.unwrap_or_else(|| family_of(pad));
    Cap::pad(family, family.button(button.ord()))
}

fn cap_of_binding(binding: Gd<InputEvent>, device: Device, family: Option<PadFamily>) -> Option<Cap> {
    match device {
        Device::Pad(pad) if [JOYPAD_ANY, pad].contains(&binding.get_device()) => match_class! { binding,
            button @ InputEventJoypadButton => Some(cap_of_pad_button(button.get_button_index(), pad, family)),
            motion @ InputEventJoypadMotion => {
                let family = family.unwrap_or_else(|| family_of(pad));
                Some(Cap::pad(family, family.axis(motion.get_axis().ord(), motion.get_axis_value() >= 0.0)))
            },
            _ => None,
        },
        Device::Pad(_) => None,
        Device::Touch => {
            let button = binding.try_cast::<InputEventMouseButton>().ok()?.get_button_index();
            (button == MouseButton::LEFT).then(Cap::tap)
        }
        Device::Keyboard => {
            let binding = binding.try_cast::<InputEventWithModifiers>().ok()?;
            let name = match_class! { binding.clone(),
                key @ InputEventKey => {
                    let codes = [key.get_keycode(), in_layout(key.get_physical_keycode()), key.get_key_label()];
                    name_of_key(codes.into_iter().find(|&code| code != Key::NONE)?)
                },
                button @ InputEventMouseButton => name_of_mouse_button(button.get_button_index()),
                _ => return None,
            };
            let modifiers = [
                (binding.is_ctrl_pressed(), Key::CTRL),
                (binding.is_shift_pressed(), Key::SHIFT),
                (binding.is_alt_pressed(), Key::ALT),
                (binding.is_meta_pressed(), Key::META),
            ];
            let held = modifiers.into_iter().filter(|&(is_held, _)| is_held).map(|(_, key)| name_of_key(key));
            let parts: Vec<_> = held.filter(|modifier| *modifier != name).chain([name.clone()]).collect();
            let cap = if binding.is_dynamic_class_of::<InputEventKey>() { Cap::key } else { Cap::mouse };
            Some(cap(parts.join("+")))
        }
    }
}

fn family_of(pad: i32) -> PadFamily {
    PadFamily::of(&Input::singleton().get_joy_name(pad).to_string())
}

/// The displays that know no layout log an error when they are asked.
fn in_layout(place: Key) -> Key {
    let display = DisplayServer::singleton();
    let code = match &*display.get_name().to_string() {
        // No layout moves these, and X11 would name the number pad's keys as they are with Num Lock off.
        _ if place == Key::NONE || place.ord() & Key::SPECIAL.ord() != 0 => place,
        "X11" | "Windows" | "macOS" => display.keyboard_get_label_from_physical(place),
        "Wayland" => display.keyboard_get_keycode_from_physical(place),
        _ => place,
    };
    if code == Key::NONE { place } else { code }
}

/// The engine spells out punctuation, as "BracketLeft".
fn name_of_key(code: Key) -> String {
    let printed =
        char::from_u32(code.ord() as u32).filter(|sign| !sign.is_whitespace() && !sign.is_control());
    printed.map_or_else(|| Os::singleton().get_keycode_string(code).to_string(), String::from)
}

fn name_of_mouse_button(button: MouseButton) -> String {
    const NAMES: [&str; 9] = [
        "Left Click",
        "Right Click",
        "Middle Click",
        "Wheel Up",
        "Wheel Down",
        "Wheel Left",
        "Wheel Right",
        "Mouse 4",
        "Mouse 5",
    ];
    NAMES.get((button.ord() as usize).wrapping_sub(1)).copied().unwrap_or("Mouse").into()
}
