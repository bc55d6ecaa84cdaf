//! One piece of text as canvas items, and the spare ones that are kept for text that comes round again.

use glam::{Vec2, Vec4};

use godot::classes::{RenderingServer, StyleBoxFlat};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::draw::Sheet;
use sightline_core::geometry::Rect;
use sightline_core::prompt::{CapFace, Holding};
use smallvec::SmallVec;

use super::cap_texture::CapTexture;
use super::caps::{HoldRing, contrast_to, greyed};
use super::glyphs::{TextureNumbers, text_server};
use super::typeface::{LARGEST_FONT, Shaped, TextKind, Typeface};
use crate::binding::{ToEngine, ToGlam};
use crate::render::inherited::Inherited;
use crate::render::item::Item;
use crate::render::theme::OUTLINE_COLOR;
use crate::world::ffi;

/// The room for spares follows the number of markers with text, within these. An item takes about 5 KB of the engine's.
const ROOM_FOR_SPARES: (usize, usize) = (128, 2048);
const UPDATES_A_SPARE_LASTS: u32 = 200;

/// Where and how a run of glyphs is shown.
#[derive(Clone, Copy)]
pub struct RunPlacement {
    pub parent: Rid,
    pub level: u32,

    pub color: Vec4,
    pub position: Vec2,
    pub scale: Vec2,
}

/// The id of its [`Shaped`], and the bits of the colour that stands in for the style's.
pub type RunId = (u64, Option<[u32; 4]>);

#[inline]
pub fn run_id(shaped: &Shaped, fill: Option<Vec4>) -> RunId {
    (shaped.id, fill.map(|fill| fill.to_array().map(f32::to_bits)))
}

pub struct GlyphRun {
    pub id: RunId,
    /// In glyph pixels.
    pub ink: Rect,
    pub hold_ring: Option<Box<HoldRing>>,
    cap_textures: Vec<CapTexture>,
    items: SmallVec<[(Item, Sheet); 2]>,
    /// What was last written to them.
    pose: RunPlacement,
    inherited: Option<u64>,
    is_visible: bool,
}

impl GlyphRun {
    pub fn new(
        shaped: &Shaped,
        fill: Option<Vec4>,
        typeface: &mut Typeface,
        textures: &mut TextureNumbers,
        parent: Rid,
    ) -> Self {
        let unset = Vec2::NAN;
        let pose = RunPlacement { parent, level: u32::MAX, color: Vec4::ONE, position: unset, scale: unset };
        let nowhere = Rect::new(shaped.size * 0.5, Vec2::ZERO);
        let mut run = Self {
            id: run_id(shaped, fill),
            ink: nowhere,
            hold_ring: None,
            cap_textures: Vec::new(),
            items: SmallVec::new(),
            pose,
            inherited: None,
            is_visible: true,
        };
        if shaped.kind == TextKind::Badge {
            run.draw_pill(shaped.size, typeface.style.color);
        }
        let Some(server) = text_server() else { return run };
        for (number, pass) in (1..).zip(&typeface.style.passes) {
            let is_fill = number as usize == typeface.style.passes.len();
            let color = fill.filter(|_| is_fill).map_or(pass.color, Vec4::to_engine);
            for mut glyph in shaped.glyphs.iter().copied() {
                let outline =
                    (pass.outline as f32 * shaped.scale / glyph.stretch).round().min(LARGEST_FONT) as i32;
                if outline == 0 && pass.outline > 0 {
                    continue;
                }
                glyph.position +=
                    Vec2::X * shaped.size.x * 0.5 + (pass.offset * shaped.scale).round().to_glam();
                let sprite = typeface.sprites.of(&glyph, outline, &server);
                run.ink = run.ink.union(sprite.ink.scaled(Vec2::splat(glyph.stretch)).moved(glyph.position));
                glyph.draw(
                    &server,
                    run.item(Sheet::new(number, textures.of(sprite.texture))),
                    outline,
                    if glyph.is_greyed && is_fill { greyed(color) } else { color },
                );
            }
        }
        let (color, top) = (typeface.style.color.with_alpha(1.0), typeface.style.passes.len() as u32 + 1);
        for cap in &shaped.caps {
            run.ink = run.ink.union(cap.extent());
            cap.draw(run.item(Sheet::new(0, 0)), color);
            if let CapFace::Texture { id, .. } = cap.face {
                let item = Item::under(parent, 0);
                run.cap_textures.extend(CapTexture::new(item.0, cap.rect, id));
                run.items.push((item, Sheet::new(top + 1, 0)));
            }
            for mut glyph in cap.name.iter().copied() {
                glyph.position.x += shaped.size.x * 0.5;
                let texture = textures.of(typeface.sprites.of(&glyph, 0, &server).texture);
                glyph.draw(&server, run.item(Sheet::new(top, texture)), 0, contrast_to(color));
            }
        }
        if let Some(cap) = shaped.caps.iter().find(|cap| cap.holding == Holding::UnderWay) {
            let item = Item::under(parent, 0);
            run.hold_ring = Some(Box::new(cap.hold_ring(item.0, color)));
            run.items.push((item, Sheet::new(top, 0)));
        }
        run
    }

    /// Writes only what has changed.
    #[inline]
    pub fn show(&mut self, server: &mut Gd<RenderingServer>, pose: RunPlacement, inherited: &Inherited) {
        self.cap_textures.iter_mut().for_each(CapTexture::keep_current);
        let has_inherited = self.inherited.replace(inherited.id) == Some(inherited.id);
        let (last, was_visible) =
            (std::mem::replace(&mut self.pose, pose), std::mem::replace(&mut self.is_visible, true));
        let (across, down) = (Vector2::new(pose.scale.x, 0.0), Vector2::new(0.0, pose.scale.y));
        for &(Item(item), sheet) in &self.items {
            if (last.position, last.scale) != (pose.position, pose.scale) {
                ffi::set_transform(
                    server,
                    item,
                    Transform2D::from_cols(across, down, pose.position.to_engine()),
                );
            }
            if last.parent != pose.parent {
                server.canvas_item_set_parent(item, pose.parent);
            }
            if (last.level, last.color) != (pose.level, pose.color) {
                ffi::set_draw_index(server, item, sheet.draw_index(pose.level, pose.color));
            }
            if !has_inherited {
                inherited.apply(item);
            }
            if last.color != pose.color {
                server.canvas_item_set_modulate(item, pose.color.to_engine());
            }
            if !was_visible {
                ffi::set_visible(server, item, true);
            }
        }
    }

    pub fn hide(&mut self, server: &Gd<RenderingServer>) {
        if std::mem::take(&mut self.is_visible) {
            self.items.iter().for_each(|(item, _)| ffi::set_visible(server, item.0, false));
        }
    }

    fn item(&mut self, sheet: Sheet) -> Rid {
        let known = self.items.iter().find(|item| item.1 == sheet).map(|(item, _)| item.0);
        known.unwrap_or_else(|| {
            let item = Item::under(self.pose.parent, 0);
            let rid = item.0;
            self.items.push((item, sheet));
            rid
        })
    }

    fn draw_pill(&mut self, size: Vec2, text_color: Color) {
        let mut pill = StyleBoxFlat::new_gd();
        pill.set_bg_color(if text_color.luminance() > 0.4 { OUTLINE_COLOR } else { Color::WHITE });
        pill.set_corner_radius_all((size.y * 0.5) as i32);
        let rim = Vec2::X * (size.y * 0.25).max((size.y - size.x) * 0.5);
        self.ink = Rect { min: -rim, max: size + rim };
        pill.draw(self.item(Sheet::new(0, 0)), self.ink.to_engine());
    }
}

/// Runs that no label has. Showing one again costs a twentieth of drawing it anew.
#[derive(Default)]
pub struct Spares {
    /// By id: those of this age, and of the last.
    ages: [FxHashMap<RunId, Vec<GlyphRun>>; 2],
    count: usize,
    room: usize,
    updates: u32,
    /// These wait to be freed together.
    pub scrap: Vec<GlyphRun>,
}

impl Spares {
    pub fn keep(&mut self, mut run: GlyphRun) {
        run.hide(&RenderingServer::singleton());
        if self.count < self.room {
            self.ages[0].entry(run.id).or_default().push(run);
            self.count += 1;
        } else {
            self.scrap.push(run);
        }
    }

    pub fn take(&mut self, id: RunId) -> Option<GlyphRun> {
        let [young, old] = &mut self.ages;
        old.get_mut(&id).and_then(Vec::pop).or_else(|| young.get_mut(&id)?.pop().inspect(|_| self.count -= 1))
    }

    /// Once in each update.
    pub fn age(&mut self, shown: usize) {
        self.room = (shown * 3).clamp(ROOM_FOR_SPARES.0, ROOM_FOR_SPARES.1);
        self.updates += 1;
        if self.updates >= UPDATES_A_SPARE_LASTS || self.count >= self.room {
            self.ages.swap(0, 1);
            self.scrap.extend(self.ages[0].drain().flat_map(|(_, prints)| prints));
            (self.updates, self.count) = (0, 0);
        }
    }
}
