//! Which device an event came from.

use godot::classes::{InputEvent, InputEventJoypadButton, InputEventJoypadMotion};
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
