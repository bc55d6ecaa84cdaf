use godot::classes::theme::DataType;
use godot::prelude::*;

/// The values of items that are not set.
pub const OUTLINE_SIZE: i32 = 5;
pub const OUTLINE_COLOR: Color = Color::from_rgba(0.04, 0.05, 0.07, 0.9);
pub const BACKGROUND_COLOR: Color = Color::from_rgba(0.04, 0.05, 0.07, 0.62);
pub const LINE_COLOR: Color = Color::WHITE;
pub const ACCENT_COLOR: Color = Color::from_rgb(1.0, 0.8, 0.27);

/// An item, with what it is when it is not set.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the Theme editor is told the values"))]
pub enum Item {
    Color(Color),
    Constant(i32),
    Font,
    FontSize,
    Panel,
}

/// Those of one class, by kind.
pub fn items_of(class: &str) -> Vec<(&'static str, Item)> {
    let (is_radar, is_ring) = (class == "IndicatorRadar", class == "IndicatorRing");
    let (is_dial, has_text) = (class != "IndicatorLayer", !is_ring);
    let all = [
        (is_dial && !is_ring, "background_color", Item::Color(BACKGROUND_COLOR)),
        (is_dial, "line_color", Item::Color(if is_ring { Color::TRANSPARENT_WHITE } else { LINE_COLOR })),
        (is_dial && !is_ring, "accent_color", Item::Color(if is_radar { LINE_COLOR } else { ACCENT_COLOR })),
        (has_text, "font_color", Item::Color(Color::WHITE)),
        (has_text, "font_outline_color", Item::Color(OUTLINE_COLOR)),
        (has_text, "outline_size", Item::Constant(if is_radar { 0 } else { OUTLINE_SIZE })),
        (has_text, "font", Item::Font),
        (has_text, "font_size", Item::FontSize),
        (is_dial, "panel", Item::Panel),
    ];
    all.into_iter().filter_map(|(applies, name, item)| applies.then_some((name, item))).collect()
}

impl Item {
    pub(super) fn kind(self) -> DataType {
        match self {
            Self::Color(_) => DataType::COLOR,
            Self::Constant(_) => DataType::CONSTANT,
            Self::Font => DataType::FONT,
            Self::FontSize => DataType::FONT_SIZE,
            Self::Panel => DataType::STYLEBOX,
        }
    }
}
