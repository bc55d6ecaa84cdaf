//! Which device an event came from.

use godot::classes::{
    InputEvent, InputEventAction, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey,
    InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag, InputEventScreenTouch,
};
use godot::global::Key;
use godot::prelude::*;

pub const JOYPAD_ANY: i32 = -1;
pub const JOYPAD_NONE: i32 = -2;
/// What the inspector offers for a `joypad_device`.
pub const JOYPADS: &str = "None:-2,Any:-1,Pad 0:0,Pad 1:1,Pad 2:2,Pad 3:3,Pad 4:4,Pad 5:5,Pad 6:6,Pad 7:7";
/// The device of a mouse event that stands for a touch, or of a touch that stands for the mouse.
pub const EMULATED: i32 = -1;

pub fn obeys_pad(joypad_device: i32, pad: i32) -> bool {
    joypad_device == JOYPAD_ANY || joypad_device == pad
}

/// The pad that an event came from.
pub fn pad_of(event: &Gd<InputEvent>) -> Option<i32> {
    let is_pad = event.is_dynamic_class_of::<InputEventJoypadMotion>()
        || event.is_dynamic_class_of::<InputEventJoypadButton>();
    is_pad.then(|| event.get_device())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    /// With the mouse.
    Keyboard,
    Touch,
    Pad(i32),
}

impl Device {
    /// None for an action that a script sent.
    pub fn of(event: &Gd<InputEvent>) -> Option<Self> {
        let is_touch = event.is_dynamic_class_of::<InputEventScreenTouch>()
            || event.is_dynamic_class_of::<InputEventScreenDrag>();
        let is_mouse = event.is_dynamic_class_of::<InputEventMouseButton>()
            || event.is_dynamic_class_of::<InputEventMouseMotion>();
        if is_touch || is_mouse {
            Some(if is_touch != (event.get_device() == EMULATED) { Self::Touch } else { Self::Keyboard })
        } else {
            pad_of(event)
                .map(Self::Pad)
                .or(event.is_dynamic_class_of::<InputEventKey>().then_some(Self::Keyboard))
        }
    }
}

/// The one key, button or axis that an event is of.
#[derive(Clone, PartialEq)]
pub enum Source {
    Key(i32),
    MouseButton(i32),
    PadButton { pad: i32, button: i32 },
    PadAxis { pad: i32, axis: i32, is_positive: bool },
    Action(StringName),
}

impl Source {
    pub fn of(event: &Gd<InputEvent>) -> Option<Self> {
        let pad = event.get_device();
        Some(match_class! { event.clone(),
            // Events that scripts make have only one of the two codes.
            key @ InputEventKey => match key.get_physical_keycode() {
                Key::NONE => Self::Key(key.get_keycode().ord()),
                code => Self::Key(code.ord()),
            },
            button @ InputEventMouseButton => Self::MouseButton(button.get_button_index().ord()),
            button @ InputEventJoypadButton => Self::PadButton { pad, button: button.get_button_index().ord() },
            motion @ InputEventJoypadMotion => {
                Self::PadAxis { pad, axis: motion.get_axis().ord(), is_positive: motion.get_axis_value() >= 0.0 }
            },
            action @ InputEventAction => Self::Action(action.get_action()),
            _ => return None,
        })
    }

    pub fn pad(&self) -> Option<i32> {
        match *self {
            Self::PadButton { pad, .. } | Self::PadAxis { pad, .. } => Some(pad),
            _ => None,
        }
    }
}
