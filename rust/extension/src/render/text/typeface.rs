//! The font of one style, at the size that is one glyph pixel to one screen pixel.

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::prompt::Prompt;
use sightline_core::text;

use super::caps::{KeyCap, shape_prompt};
use super::glyphs::{Glyph, Sprites, text_server};
use super::lines::{Shaper, Wrap, is_scalable};
use super::style::TextStyle;
use crate::binding::{drop_later, engine_version, next_revision};
use crate::render::surface::GlyphScale;

/// Larger glyphs are scaled up from this size, which bounds the memory that they take.
pub const LARGEST_FONT: f32 = 256.0;
/// So many texts that no marker has are kept, since distances and damage numbers come round again.
const MOST_UNUSED: usize = 1024;

#[derive(Default)]
pub struct Typeface {
    pub style: TextStyle,
    wrap: Wrap,
    pub sprites: Sprites,
    /// How much the font is enlarged for the layer's own scale.
    scale: f32,
    /// The part of that which is the viewport's stretch.
    stretch: f32,
    /// Differs between any two typefaces whose text would differ.
    pub revision: u64,
    /// By text, kind and the bits of the magnification.
    shaped: FxHashMap<(GString, TextKind, u32), Rc<Shaped>>,
    in_use: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum TextKind {
    Label,
    /// Never wrapped.
    Figure,
    /// Small, and on a pill, so that it can be read over an icon of any colour.
    Badge,
    /// Drawn in place of the text.
    Prompt(Arc<Prompt>),
}

/// Text that is ready to draw.
pub struct Shaped {
    /// No other has it.
    pub id: u64,
    pub text: GString,
    pub kind: TextKind,
    /// Of the typeface.
    pub revision: u64,
    /// From the middle of the top.
    pub glyphs: Vec<Glyph>,
    pub caps: Vec<KeyCap>,
    /// Of a prompt. These and the size are in glyph pixels.
    pub line_ends: Vec<f32>,
    pub size: Vec2,
    /// Glyph pixels to one unit of the marker.
    pub scale: f32,
}

impl Typeface {
    /// The engine oversamples only text that is drawn in `_draw`, so its glyphs are enlarged here.
    pub fn refresh(&mut self, style: TextStyle, wrap: Wrap, glyph_scale: GlyphScale, is_same_font: bool) {
        let GlyphScale { total, stretch } = glyph_scale;
        let oversampling =
            || text_server().map_or(1.0, |server| server.font_get_global_oversampling() as f32);
        let scale = engine_version().font_scale(total, oversampling);
        // A layer that is being scaled by a tween keeps its glyphs until they would be another size.
        let is_same_size = (scale * style.size as f32).round() == (self.scale * style.size as f32).round();
        if !is_same_font
            || !is_same_size
            || stretch != self.stretch
            || style != self.style
            || wrap != self.wrap
        {
            drop_later(std::mem::replace(
                self,
                Self { style, wrap, scale, stretch, revision: next_revision(), ..Self::default() },
            ));
        }
    }

    /// `magnification` is for a marker that is drawn larger than its style.
    pub fn shape(&mut self, text: &GString, kind: TextKind, magnification: f32) -> Rc<Shaped> {
        let key = (text.clone(), kind.clone(), magnification.to_bits());
        if let Some(known) = self.shaped.get(&key) {
            return known.clone();
        }
        if self.shaped.len() >= self.in_use * 2 + MOST_UNUSED {
            self.shaped.retain(|_, shaped| Rc::strong_count(shaped) > 1);
            self.in_use = self.shaped.len();
        }
        let shaped = Rc::new(self.shape_anew(text, kind, magnification));
        self.shaped.insert(key, shaped.clone());
        shaped
    }

    fn shape_anew(&self, text: &GString, kind: TextKind, magnification: f32) -> Shaped {
        let size = self.style.size.max(1) as f32;
        let scale = (self.scale * magnification).clamp(size.recip(), LARGEST_FONT / size);
        let font_size = if kind == TextKind::Badge { size * 0.75 } else { size }.max(1.0) as i32;
        let mut shaped = Shaped {
            id: next_revision(),
            text: text.clone(),
            kind: kind.clone(),
            revision: self.revision,
            glyphs: Vec::new(),
            caps: Vec::new(),
            line_ends: Vec::new(),
            size: Vec2::ZERO,
            scale,
        };
        let (Some(font), Some(server)) = (&self.style.font, text_server()) else { return shaped };
        let enlargement = scale / self.stretch;
        let enlargement =
            if (enlargement - 1.0).abs() > 1e-3 && is_scalable(font, &server) { enlargement } else { 1.0 };
        let shaper = Shaper { font, size: font_size, scale, enlargement, server: &server };
        let wrap =
            if matches!(kind, TextKind::Label | TextKind::Prompt(_)) { self.wrap } else { Wrap::default() };
        let lines_of = |text: String| shaper.lines(&text, wrap);
        if let TextKind::Prompt(prompt) = &kind {
            let lines = prompt.lines.iter().map(|line| (line, lines_of(text::drawable(line.text.chars()))));
            let (caps, layout) = shape_prompt(&Vec::from_iter(lines), shaper, &mut shaped.glyphs);
            (shaped.caps, shaped.size, shaped.line_ends) = (caps, layout.size, layout.ends);
            return shaped;
        }
        for (number, line) in lines_of(text::drawable(text.chars().iter().copied())).into_iter().enumerate() {
            let gap = self.style.line_spacing
                + if line.starts_paragraph { self.style.paragraph_spacing } else { 0.0 };
            let (size, spacing) = (line.size, if number == 0 { 0.0 } else { (gap * scale).round() });
            // An even width, so that text centred on a whole pixel starts on one.
            let width = (size.x * 0.5).ceil() * 2.0;
            Glyph::add_line(
                &mut shaped.glyphs,
                &line,
                Vec2::new(width * -0.5, shaped.size.y + spacing),
                &server,
            );
            shaped.size = Vec2::new(shaped.size.x.max(width), shaped.size.y + spacing + size.y);
        }
        shaped
    }
}
