//! Lists Sightline's Theme items in the Theme editor, which offers those of the default theme.

use godot::classes::{Font, StyleBox, Theme, ThemeDb};
use godot::prelude::*;

use crate::render::theme::{Item, items_of};

/// Unset, as the engine has it for a font's size.
const NO_SIZE: i32 = -1;

pub fn register() {
    let mut items = Theme::new_gd();
    for class in ["IndicatorLayer", "IndicatorCompass", "IndicatorRadar", "IndicatorRing"] {
        for (name, item) in items_of(class) {
            match item {
                Item::Color(color) => items.set_color(name, class, color),
                Item::Constant(value) => items.set_constant(name, class, value),
                Item::Font => items.set_font(name, class, Gd::<Font>::null_arg()),
                Item::FontSize => items.set_font_size(name, class, NO_SIZE),
                Item::Panel => items.set_stylebox(name, class, Gd::<StyleBox>::null_arg()),
            }
        }
    }
    // All at once, since each change has every Control look at its theme again.
    ThemeDb::singleton().get_default_theme().into_iter().for_each(|mut theme| theme.merge_with(&items));
}
