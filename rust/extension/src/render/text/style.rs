//! What a Label would draw a style's text with.

use godot::classes::theme::DataType;
use godot::classes::{Control, Font, LabelSettings};
use godot::prelude::*;

use crate::render::theme::{OUTLINE_COLOR, OUTLINE_SIZE, ThemeItems};

/// The text, or an outline of it, drawn once.
#[derive(Clone, PartialEq)]
pub struct TextPass {
    pub offset: Vector2,
    /// 0: the glyphs themselves.
    pub outline: i32,
    pub color: Color,
}

/// Sizes are in units of the layer.
#[derive(Clone, Default, PartialEq)]
pub struct TextStyle {
    pub font: Option<Gd<Font>>,
    pub size: i32,
    pub color: Color,
    pub line_spacing: f32,
    pub paragraph_spacing: f32,
    /// From the bottom up.
    pub passes: Vec<TextPass>,
}

impl TextStyle {
    /// `outline_size` is for a theme that sets none.
    pub fn of_theme(control: &Gd<Control>, outline_size: i32) -> Self {
        let items = ThemeItems::of(control);
        let font = items
            .get(DataType::FONT, "font")
            .or_else(|| control.get_theme_font_ex("font").theme_type("Label").done());
        let size = items
            .get(DataType::FONT_SIZE, "font_size")
            .unwrap_or_else(|| control.get_theme_font_size_ex("font_size").theme_type("Label").done());
        let color = items.get(DataType::COLOR, "font_color").unwrap_or(Color::WHITE);
        let mut style = Self { font, size, color, ..Self::default() };
        style.outline(
            Vector2::ZERO,
            items.get(DataType::CONSTANT, "outline_size").unwrap_or(outline_size),
            items.get(DataType::COLOR, "font_outline_color").unwrap_or(OUTLINE_COLOR),
        );
        style.fill(Vector2::ZERO, color);
        style
    }

    pub fn of(settings: Option<&Gd<LabelSettings>>, layer: &Gd<Control>) -> Self {
        let themed = Self::of_theme(layer, OUTLINE_SIZE);
        let Some(settings) = settings else { return themed };
        let mut style = Self {
            font: settings.get_font().or(themed.font),
            size: settings.get_font_size(),
            color: settings.get_font_color(),
            line_spacing: settings.get_line_spacing(),
            paragraph_spacing: settings.get_paragraph_spacing(),
            passes: Vec::new(),
        };
        style.shadow(settings.get_shadow_offset(), settings.get_shadow_size(), settings.get_shadow_color());
        style.add_stacks(settings);
        style.outline(Vector2::ZERO, settings.get_outline_size(), settings.get_outline_color());
        style.fill(Vector2::ZERO, style.color);
        style
    }

    /// By name, since Godot 4.4 has none of these, and reads each as null.
    fn add_stacks(&mut self, settings: &Gd<LabelSettings>) {
        fn get<T: FromGodot + Default>(settings: &Gd<LabelSettings>, name: String) -> T {
            settings.get(&name).try_to_relaxed().unwrap_or_default()
        }
        for index in (0..get::<i32>(settings, "stacked_shadow_count".into())).rev() {
            let name = |part| format!("stacked_shadow_{index}/{part}");
            self.shadow(
                get(settings, name("offset")),
                get(settings, name("outline_size")),
                get(settings, name("color")),
            );
        }
        // Each outline begins where the one inside it ends.
        let (mut width, below) = (settings.get_outline_size(), self.passes.len());
        for index in 0..get::<i32>(settings, "stacked_outline_count".into()) {
            let name = |part| format!("stacked_outline_{index}/{part}");
            let size: i32 = get(settings, name("size"));
            if size > 0 {
                width = width.saturating_add(size);
                self.outline(Vector2::ZERO, width, get(settings, name("color")));
            }
        }
        self.passes[below..].reverse();
    }

    fn shadow(&mut self, offset: Vector2, outline: i32, color: Color) {
        self.outline(offset, outline, color);
        self.fill(offset, color);
    }

    fn outline(&mut self, offset: Vector2, outline: i32, color: Color) {
        self.passes.extend((outline > 0 && color.a > 0.0).then_some(TextPass { offset, outline, color }));
    }

    fn fill(&mut self, offset: Vector2, color: Color) {
        self.passes.extend((color.a > 0.0).then_some(TextPass { offset, outline: 0, color }));
    }
}
