//! A colour that is transparent by default is unset. Its picker opens opaque, or whatever was chosen in
//! it would show nothing.

use godot::classes::{ColorPickerButton, EditorProperty};
use godot::prelude::*;

pub const NAMES: [&str; 3] = ["bar_color", "text_color", "bar_trail_color"];

/// Only the picker changes, so closing it with nothing chosen leaves the property as it was.
pub fn open_opaque(button: &Gd<ColorPickerButton>) {
    if let Some(mut picker) = button.get_picker().filter(|picker| picker.get_pick_color().a == 0.0) {
        picker.set_pick_color(Color::WHITE);
    }
}

pub fn buttons_of(editor: &Gd<EditorProperty>) -> Array<Gd<Node>> {
    editor.find_children_ex("*").type_("ColorPickerButton").owned(false).done()
}
