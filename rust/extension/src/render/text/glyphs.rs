//! The glyphs of a shaped line, and the texture that each is on.

use glam::Vec2;
use godot::classes::text_server::{GraphemeFlag, SubpixelPositioning};
use godot::classes::{RenderingServer, TextServer, TextServerManager};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::geometry::Rect;

use super::lines::{ShapedLine, has_one_resolution};
use crate::binding::{ToEngine, ToGlam};

/// The engine rounds a glyph's position down.
const ROUNDING: f32 = 1e-3;

pub fn text_server() -> Option<Gd<TextServer>> {
    TextServerManager::singleton().get_primary_interface()
}

#[derive(Clone, Copy)]
pub struct Glyph {
    /// Invalid for a character that no font has.
    font: Rid,
    size: i64,
    index: i64,
    pub position: Vec2,
    /// Glyph pixels to one pixel of its picture. 1 unless the font is one that is not drawn anew at a larger size.
    pub stretch: f32,
    /// As in a prompt's line that is not available.
    pub is_greyed: bool,
}

impl Glyph {
    /// As the engine would draw them with the line's top left at `corner`.
    pub fn add_line(glyphs: &mut Vec<Self>, shaped: &ShapedLine, corner: Vec2, server: &TextServer) {
        let keys = ["font_rid", "font_size", "index", "offset", "advance", "repeat", "flags"]
            .map(|key| key.to_variant());
        let (mut pen, scale) = (corner + Vec2::Y * shaped.baseline, shaped.scale);
        for glyph in server.shaped_text_get_glyphs(shaped.line.get_rid()).iter_shared() {
            fn value<T: FromGodot + Default>(value: &Variant) -> T {
                value.try_to_relaxed().unwrap_or_default()
            }
            let [font, size, index, offset, advance, repeat, flags] =
                keys.each_ref().map(|key| glyph.get_or_nil(key));
            let font = font.try_to().unwrap_or(Rid::Invalid);
            let is_drawn = match font {
                Rid::Invalid => value::<i64>(&flags) as u64 & GraphemeFlag::VIRTUAL.ord() == 0,
                _ => value::<i64>(&index) != 0,
            };
            let stretch = if scale != 1.0 && has_one_resolution(font, server) { scale } else { 1.0 };
            let size = (value::<f32>(&size) * scale / stretch).round().max(1.0) as i64;
            for _ in 0..value(&repeat) {
                let position = pen + value::<Vector2>(&offset).to_glam() * scale;
                glyphs.extend(is_drawn.then(|| Self {
                    font,
                    size,
                    index: value(&index),
                    position,
                    stretch,
                    is_greyed: false,
                }));
                pen.x += value::<f32>(&advance) * scale;
            }
        }
    }

    /// With an `outline` of 0, the glyph itself.
    pub fn draw(&self, server: &TextServer, item: Rid, outline: i32, color: Color) {
        if self.stretch == 1.0 {
            return self.draw_at(self.position, server, item, outline, color);
        }
        let stretched = Transform2D::IDENTITY.scaled(Vector2::splat(self.stretch));
        RenderingServer::singleton().canvas_item_add_set_transform(item, stretched);
        self.draw_at(self.position / self.stretch + ROUNDING, server, item, outline, color);
        RenderingServer::singleton().canvas_item_add_set_transform(item, Transform2D::IDENTITY);
    }

    fn draw_at(&self, position: Vec2, server: &TextServer, item: Rid, outline: i32, color: Color) {
        let (Self { font, size, index, .. }, position) = (*self, position.to_engine());
        match (font, outline) {
            (Rid::Invalid, 0) => server.draw_hex_code_box(item, size, position, index, color),
            (Rid::Invalid, _) => {}
            (_, 0) => server.font_draw_glyph_ex(font, item, size, position, index).color(color).done(),
            _ => server
                .font_draw_glyph_outline_ex(font, item, size, outline.into(), position, index)
                .color(color)
                .done(),
        }
    }
}

/// A font, a size with an outline, and a page.
pub type GlyphTexture = (Rid, Vector2i, i64);

/// Where a glyph is kept, and where its ink lies from its position.
#[derive(Clone, Copy)]
pub struct Sprite {
    pub texture: GlyphTexture,
    pub ink: Rect,
}

/// This only groups glyphs. Were it wrong, that would cost draw calls and nothing else.
#[derive(Default)]
pub struct Sprites {
    /// How many places within a pixel a font has a variant of each glyph for, at a size.
    variants: FxHashMap<(Rid, i64), f32>,
    known: FxHashMap<(Rid, Vector2i, i64), Sprite>,
}

impl Sprites {
    pub fn of(&mut self, glyph: &Glyph, outline: i32, server: &TextServer) -> Sprite {
        /// Where the engine puts the number of a variant in a glyph's index.
        const VARIANT_SHIFT: u32 = 27;
        let &Glyph { font, size, index, position, .. } = glyph;
        if font.is_invalid() {
            let size = server.get_hex_code_box_size(size, index).to_glam();
            return Sprite {
                texture: (font, Vector2i::ZERO, 0),
                ink: Rect::new(Vec2::NEG_Y * size.y, size * Vec2::new(1.0, 1.25)),
            };
        }
        let variants = *self.variants.entry((font, size)).or_insert_with(|| variants_of(font, size, server));
        let variant = ((position.x + 0.5 / variants).rem_euclid(1.0) * variants) as i64;
        let (size, index) = (Vector2i::new(size as i32, outline), index | variant << VARIANT_SHIFT);
        *self.known.entry((font, size, index)).or_insert_with(|| {
            let page = server.font_get_glyph_texture_idx(font, size, index).max(0);
            let (corner, extent) = (
                server.font_get_glyph_offset(font, size, index),
                server.font_get_glyph_size(font, size, index),
            );
            Sprite { texture: (font, size, page), ink: Rect::new(corner.to_glam(), extent.to_glam()) }
        })
    }
}

fn variants_of(font: Rid, size: i64, server: &TextServer) -> f32 {
    let is_within = |limit: SubpixelPositioning| size <= limit.ord().into();
    match server.font_get_subpixel_positioning(font) {
        _ if server.font_is_multichannel_signed_distance_field(font) => 1.0,
        SubpixelPositioning::ONE_QUARTER => 4.0,
        SubpixelPositioning::ONE_HALF => 2.0,
        SubpixelPositioning::AUTO if is_within(SubpixelPositioning::ONE_QUARTER_MAX_SIZE) => 4.0,
        SubpixelPositioning::AUTO if is_within(SubpixelPositioning::ONE_HALF_MAX_SIZE) => 2.0,
        _ => 1.0,
    }
}

/// Numbers textures as they are met, so that those in use together have different low bits.
#[derive(Default)]
pub struct TextureNumbers(FxHashMap<GlyphTexture, u32>);

impl TextureNumbers {
    pub fn of(&mut self, texture: GlyphTexture) -> u32 {
        const MOST_KEPT: usize = 4096;
        if self.0.len() >= MOST_KEPT {
            self.0.clear();
        }
        let next = self.0.len() as u32;
        *self.0.entry(texture).or_insert(next)
    }
}
