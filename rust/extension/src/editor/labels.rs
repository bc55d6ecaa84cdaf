//! The inspector gives a label half of its row, and cuts off the rest. A long one gets more, or a row of its own.

use godot::classes::{Control, EditorInterface, EditorProperty};
use godot::prelude::*;

/// For the revert button and the gaps round it. Like the widths below, it is in pixels at an editor scale of 1.
const BESIDE_LABEL: f32 = 42.0;
const CHECK_BOX: f32 = 24.0;

pub fn fit(editor: &mut Gd<EditorProperty>) {
    let scale = EditorInterface::singleton().get_editor_scale();
    let Some(font) = editor.get_theme_font_ex("font").theme_type("Tree").done() else { return };
    let size = editor.get_theme_font_size_ex("font_size").theme_type("Tree").done();
    let label = font.get_string_size_ex(&editor.get_label()).font_size(size).done().x + BESIDE_LABEL * scale;
    let label = label + if editor.is_checkable() { CHECK_BOX * scale } else { 0.0 };
    let width = editor.get_size().x.max(1.0);
    let Some(least) = least_value_width(editor) else {
        return editor.set_name_split_ratio((label / width).clamp(0.5, 0.85));
    };
    // From Godot 4.6 a row also has two empty boxes.
    let parts = editor.get_children();
    let mut parts = parts.iter_shared().filter_map(|child| child.try_cast::<Control>().ok());
    let value = parts.find(|part| part.get_combined_minimum_size().x > 0.0);
    let is_beside = label <= (width - least * scale).max(width * 0.5);
    editor.set_name_split_ratio(if is_beside { (label / width).max(0.5) } else { 0.5 });
    editor.set_bottom_editor(value.as_ref().filter(|_| !is_beside));
    editor.update_minimum_size();
}

/// The least that a value can be read in. None for those that use the row below for parts of their own.
fn least_value_width(editor: &Gd<EditorProperty>) -> Option<f32> {
    let class = editor.get_class().to_string();
    match class.strip_prefix("EditorProperty")? {
        "Check" | "Color" => Some(60.0),
        "Float" | "Integer" => Some(76.0),
        "Text" | "TextEnum" | "Enum" | "NodePath" => Some(112.0),
        _ => None,
    }
}
