//! The font of one style, at the size that is one glyph pixel to one screen pixel.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec2;
use godot::classes::{Control, LabelSettings, StyleBoxFlat, TextLine, TextServerManager};
use godot::prelude::*;
use sightline_core::indicator::text;

use crate::binding::{ToGlam, engine_version};
use crate::render::text::ink::{DEFAULT_OUTLINE_COLOR, Ink};

/// Larger glyphs are scaled up from this size, which bounds the memory that they take.
const LARGEST_FONT: f32 = 256.0;
const MOST_LINES: usize = 64;

#[derive(Default)]
pub struct Typeface {
    ink: Ink,
    /// How much the font is enlarged for the layer's own scale.
    scale: f32,
    /// Differs between any two typefaces whose text would differ.
    pub revision: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum TextKind {
    #[default]
    Label,
    /// Small, and on a pill, so that it can be read over an icon of any colour.
    Badge,
}

/// Lines that are ready to draw.
#[derive(Default)]
pub struct Shaped {
    lines: Vec<(Gd<TextLine>, Vec2)>,
    kind: TextKind,
    /// In glyph pixels.
    pub size: Vec2,
    /// Glyph pixels to one unit of the marker.
    pub scale: f32,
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
        let oversampling = || {
            let server = TextServerManager::singleton().get_primary_interface();
            server.map_or(1.0, |server| server.font_get_global_oversampling() as f32)
        };
        let (ink, scale) = (Ink::of(settings, layer), engine_version().font_scale(pixel_scale, oversampling));
        // A layer that is being scaled by a tween keeps its glyphs until they would be another size.
        let is_same_size = (scale * ink.size as f32).round() == (self.scale * ink.size as f32).round();
        if !is_same_font || !is_same_size || ink != self.ink {
            *self = Self { ink, scale, revision: REVISIONS.fetch_add(1, Ordering::Relaxed) };
        }
    }

    /// `magnification` is for a marker that is drawn larger than its style.
    pub fn shape(&self, text: &GString, kind: TextKind, magnification: f32) -> Shaped {
        let size = self.ink.size.max(1) as f32;
        let scale = (self.scale * magnification).clamp(size.recip(), LARGEST_FONT / size);
        let font_size = (size * scale).round() as i32;
        let font_size = if kind == TextKind::Badge { (font_size * 3 / 4).max(1) } else { font_size };
        let mut shaped = Shaped { kind, scale, ..Shaped::default() };
        let Some(font) = &self.ink.font else { return shaped };
        for text in text::drawable(text.chars().iter().copied()).lines().take(MOST_LINES) {
            let mut line = TextLine::new_gd();
            for span in text::spans(if text.is_empty() { " " } else { text }) {
                line.add_string(span, font, font_size);
            }
            let size = line.get_size().to_glam().ceil();
            let spacing = if shaped.lines.is_empty() { 0.0 } else { (self.ink.line_spacing * scale).round() };
            // An even width, so that text centred on a whole pixel starts on one.
            let width = (size.x * 0.5).ceil() * 2.0;
            shaped.lines.push((line, Vec2::new(width * -0.5, shaped.size.y + spacing)));
            shaped.size = Vec2::new(shaped.size.x.max(width), shaped.size.y + spacing + size.y);
        }
        shaped
    }

    pub fn draw(&self, shaped: &Shaped, item: Rid) {
        if shaped.kind == TextKind::Badge {
            let mut pill = StyleBoxFlat::new_gd();
            let is_light = self.ink.color.luminance() > 0.4;
            pill.set_bg_color(if is_light { DEFAULT_OUTLINE_COLOR } else { Color::WHITE });
            pill.set_corner_radius_all((shaped.size.y * 0.5) as i32);
            let rim = (shaped.size.y * 0.25).max((shaped.size.y - shaped.size.x) * 0.5);
            pill.draw(
                item,
                Rect2::new(Vector2::new(-rim, 0.0), Vector2::new(shaped.size.x + rim * 2.0, shaped.size.y)),
            );
        }
        for pass in &self.ink.passes {
            let outline = (pass.outline as f32 * shaped.scale).round().min(LARGEST_FONT) as i32;
            for (line, corner) in &shaped.lines {
                let position = Vector2::new(corner.x + shaped.size.x * 0.5, corner.y)
                    + (pass.offset * shaped.scale).round();
                if outline > 0 {
                    line.draw_outline_ex(item, position).outline_size(outline).color(pass.color).done();
                } else if pass.outline == 0 {
                    line.draw_ex(item, position).color(pass.color).done();
                }
            }
        }
    }
}
