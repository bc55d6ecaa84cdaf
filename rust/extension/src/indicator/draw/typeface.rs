//! The font of one style, at the size that is one glyph pixel to one screen pixel.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec2;
use godot::classes::{Control, Font, LabelSettings, StyleBoxFlat, TextLine};
use godot::prelude::*;

use crate::support::ToGlam;

const DEFAULT_OUTLINE: i32 = 5;
const DEFAULT_OUTLINE_COLOR: Color = Color::from_rgba(0.04, 0.05, 0.07, 0.9);
/// Larger glyphs are scaled up from this size, which bounds the memory that they take.
const LARGEST_FONT: f32 = 256.0;
const MOST_LINES: usize = 64;

/// Sizes are in glyph pixels.
#[derive(Clone, Default, PartialEq)]
struct Ink {
    font: Option<Gd<Font>>,
    size: i32,
    color: Color,
    outline: i32,
    outline_color: Color,
    shadow: i32,
    shadow_color: Color,
    shadow_offset: Vector2,
    line_spacing: f32,
}

#[derive(Default)]
pub struct Typeface {
    ink: Ink,
    /// Differs between any two typefaces whose text would differ.
    pub revision: u64,
    /// Units of the layer to one glyph pixel.
    pub unit: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum TextKind {
    #[default]
    Label,
    /// Small, and on a pill, so that it can be read over an icon of any colour.
    Badge,
}

/// Lines that are ready to draw, and their size in glyph pixels.
#[derive(Default)]
pub struct Shaped {
    lines: Vec<(Gd<TextLine>, Vec2)>,
    kind: TextKind,
    pub size: Vec2,
}

impl Typeface {
    /// The engine oversamples only text that is drawn in `_draw`, so the font is enlarged here.
    pub fn refresh(
        &mut self,
        settings: Option<&Gd<LabelSettings>>,
        layer: &Gd<Control>,
        pixel_scale: f32,
        is_same_font: bool,
    ) {
        static REVISIONS: AtomicU64 = AtomicU64::new(1);
        let font = settings
            .and_then(|settings| settings.get_font())
            .or_else(|| layer.get_theme_font_ex("font").theme_type("Label").done());
        let size = settings.map_or_else(
            || layer.get_theme_font_size_ex("font_size").theme_type("Label").done(),
            |settings| settings.get_font_size(),
        );
        let size = size.max(1) as f32;
        let scale = pixel_scale.clamp(size.recip(), LARGEST_FONT / size);
        let scaled = |length: i32| (length as f32 * scale).round().min(LARGEST_FONT) as i32;
        let plain = Ink {
            font,
            size: scaled(size as i32),
            color: Color::WHITE,
            outline: scaled(DEFAULT_OUTLINE),
            outline_color: DEFAULT_OUTLINE_COLOR,
            shadow_color: Color::TRANSPARENT_BLACK,
            ..Ink::default()
        };
        let ink = match settings {
            None => plain,
            Some(settings) => Ink {
                color: settings.get_font_color(),
                outline: scaled(settings.get_outline_size()),
                outline_color: settings.get_outline_color(),
                shadow: scaled(settings.get_shadow_size()),
                shadow_color: settings.get_shadow_color(),
                shadow_offset: (settings.get_shadow_offset() * scale).round(),
                line_spacing: (settings.get_line_spacing() * scale).round(),
                ..plain
            },
        };
        self.unit = scale.recip();
        if !is_same_font || ink != self.ink {
            (self.ink, self.revision) = (ink, REVISIONS.fetch_add(1, Ordering::Relaxed));
        }
    }

    pub fn shape(&self, text: &GString, kind: TextKind) -> Shaped {
        let font_size = if kind == TextKind::Badge { (self.ink.size * 3 / 4).max(1) } else { self.ink.size };
        let Some(font) = self.ink.font.as_ref().filter(|_| !text.is_empty()) else {
            return Shaped::default();
        };
        let mut shaped = Shaped { kind, ..Shaped::default() };
        for text in text.to_string().lines().take(MOST_LINES) {
            let mut line = TextLine::new_gd();
            line.add_string(if text.is_empty() { " " } else { text }, font, font_size);
            let size = line.get_size().to_glam().ceil();
            let spacing = if shaped.lines.is_empty() { 0.0 } else { self.ink.line_spacing };
            // An even width, so that text centred on a whole pixel starts on one.
            let width = (size.x * 0.5).ceil() * 2.0;
            shaped.lines.push((line, Vec2::new(width * -0.5, shaped.size.y + spacing)));
            shaped.size = Vec2::new(shaped.size.x.max(width), shaped.size.y + spacing + size.y);
        }
        shaped
    }

    pub fn draw(&self, shaped: &Shaped, item: Rid) {
        let ink = &self.ink;
        if shaped.kind == TextKind::Badge {
            let mut pill = StyleBoxFlat::new_gd();
            let is_light = ink.color.luminance() > 0.4;
            pill.set_bg_color(if is_light { DEFAULT_OUTLINE_COLOR } else { Color::WHITE });
            pill.set_corner_radius_all((shaped.size.y * 0.5) as i32);
            let rim = (shaped.size.y * 0.25).max((shaped.size.y - shaped.size.x) * 0.5);
            pill.draw(
                item,
                Rect2::new(Vector2::new(-rim, 0.0), Vector2::new(shaped.size.x + rim * 2.0, shaped.size.y)),
            );
        }
        let passes = [
            (ink.shadow_offset, ink.shadow, ink.shadow_color, ink.shadow > 0),
            (ink.shadow_offset, 0, ink.shadow_color, true),
            (Vector2::ZERO, ink.outline, ink.outline_color, ink.outline > 0),
            (Vector2::ZERO, 0, ink.color, true),
        ];
        for (offset, outline, color, _) in
            passes.into_iter().filter(|&(_, _, color, applies)| applies && color.a > 0.0)
        {
            for (line, corner) in &shaped.lines {
                let position = Vector2::new(corner.x + shaped.size.x * 0.5, corner.y) + offset;
                if outline > 0 {
                    line.draw_outline_ex(item, position).outline_size(outline).color(color).done();
                } else {
                    line.draw_ex(item, position).color(color).done();
                }
            }
        }
    }
}
