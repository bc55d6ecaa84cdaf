//! Lists Sightline's Theme items in the Theme editor, which offers those of the default theme.

use godot::classes::{Font, StyleBox, Theme, ThemeDb};
use godot::prelude::*;

use crate::render::theme::{ACCENT_COLOR, BACKGROUND_COLOR, LINE_COLOR, OUTLINE_COLOR, OUTLINE_SIZE};

/// Unset, as the engine has it for a font's size.
const NO_SIZE: i32 = -1;

pub fn register() {
    let mut items = Theme::new_gd();
    for (class, outline_size) in
        [("IndicatorLayer", OUTLINE_SIZE), ("IndicatorCompass", OUTLINE_SIZE), ("IndicatorRadar", 0)]
    {
        items.set_font("font", class, Gd::<Font>::null_arg());
        items.set_font_size("font_size", class, NO_SIZE);
        items.set_color("font_color", class, Color::WHITE);
        items.set_color("font_outline_color", class, OUTLINE_COLOR);
        items.set_constant("outline_size", class, outline_size);
    }
    for (class, accent) in [("IndicatorCompass", ACCENT_COLOR), ("IndicatorRadar", LINE_COLOR)] {
        items.set_color("background_color", class, BACKGROUND_COLOR);
        items.set_color("accent_color", class, accent);
    }
    for (class, line) in [
        ("IndicatorCompass", LINE_COLOR),
        ("IndicatorRadar", LINE_COLOR),
        ("IndicatorRing", Color::TRANSPARENT_WHITE),
    ] {
        items.set_color("line_color", class, line);
        items.set_stylebox("panel", class, Gd::<StyleBox>::null_arg());
    }
    // All at once, since each change has every Control look at its theme again.
    ThemeDb::singleton().get_default_theme().into_iter().for_each(|mut theme| theme.merge_with(&items));
}
