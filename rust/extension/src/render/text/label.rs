//! One piece of one marker's text.

use std::rc::Rc;

use glam::{Vec2, Vec4};
use godot::classes::RenderingServer;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::prelude::*;
use sightline_core::draw::{PixelGrid, Stacking};
use sightline_core::text;

use super::glyph_run::{GlyphRun, RunPlacement, Spares, run_id};
use super::glyphs::TextureNumbers;
use super::typeface::{Shaped, TextKind, Typeface};
use crate::render::surface::Surface;

/// What the labels of one layer share while they are shown.
pub struct TextContext {
    pub server: Gd<RenderingServer>,
    pub stacking: Stacking,
    pub spares: Spares,
    pub textures: TextureNumbers,
}

impl Default for TextContext {
    fn default() -> Self {
        let (stacking, spares, textures) = Default::default();
        Self { server: RenderingServer::singleton(), stacking, spares, textures }
    }
}

/// Where a label's pivot is to be, and how it is to look.
#[derive(Clone, Copy)]
pub struct Spot {
    pub position: Vec2,
    pub scale: Vec2,
    pub color: Vec4,
    /// Stands in for the colour of the glyphs themselves.
    pub fill: Option<Vec4>,
    pub parent: Rid,
}

pub struct Label {
    shaped: Rc<Shaped>,
    /// What the layout allows for, before scaling.
    pub size: Vec2,
    /// From the marker's pivot, before scaling.
    pub corner: Vec2,
    /// From there to the glyphs' own corner, since a larger font is not exactly in proportion.
    inset: Vec2,
    /// Units of the marker to one glyph pixel.
    unit: f32,
    magnification: f32,
    run: Option<GlyphRun>,
}

impl Label {
    /// An empty text leaves no label.
    pub fn set(
        slot: &mut Option<Self>,
        text: &GString,
        kind: TextKind,
        typeface: &mut Typeface,
        spares: &mut Spares,
    ) {
        let is_same = |label: &Self| label.shaped.text == *text && label.shaped.kind == kind;
        if slot.as_ref().is_some_and(|label| label.is_current(typeface) && is_same(label)) {
            return;
        }
        Self::clear(slot, spares);
        *slot = (!text.is_empty()).then(|| {
            let shaped = typeface.shape(text, kind, 1.0);
            let (size, unit) = (shaped.size / shaped.scale, shaped.scale.recip());
            Self { shaped, size, corner: Vec2::ZERO, inset: Vec2::ZERO, unit, magnification: 1.0, run: None }
        });
    }

    pub fn clear(slot: &mut Option<Self>, spares: &mut Spares) {
        slot.take().and_then(|label| label.run).into_iter().for_each(|run| spares.keep(run));
    }

    pub fn line_ends(&self) -> impl Iterator<Item = f32> {
        self.shaped.line_ends.iter().map(|end| self.corner.y + end / self.shaped.size.y * self.size.y)
    }

    pub fn is_current(&self, typeface: &Typeface) -> bool {
        self.shaped.revision == typeface.revision
    }

    #[inline]
    pub fn show(
        &mut self,
        spot: Spot,
        typeface: &mut Typeface,
        surface: &Surface,
        context: &mut TextContext,
    ) {
        // Pixel art is enlarged as it is.
        let scale = if surface.inherited.filter == CanvasItemTextureFilter::NEAREST {
            1.0
        } else {
            spot.scale.max_element()
        };
        let magnification = text::magnification(self.magnification, scale);
        if magnification != self.magnification {
            self.shaped = typeface.shape(&self.shaped.text, self.shaped.kind.clone(), magnification);
            self.inset = (self.size - self.shaped.size / self.shaped.scale) * 0.5;
            (self.magnification, self.unit) = (magnification, self.shaped.scale.recip());
        }
        let id = run_id(&self.shaped, spot.fill);
        if let Some(outdated) = self.run.take_if(|run| run.id != id) {
            context.spares.keep(outdated);
        }
        let run = self.run.get_or_insert_with(|| {
            context.spares.take(id).unwrap_or_else(|| {
                GlyphRun::new(&self.shaped, spot.fill, typeface, &mut context.textures, spot.parent)
            })
        });
        let position =
            PixelGrid::snap(surface.grid.as_ref(), spot.position + (self.corner + self.inset) * spot.scale);
        let scale = spot.scale * self.unit;
        let level = context.stacking.add(run.ink.scaled(scale).moved(position));
        run.show(
            &mut context.server,
            RunPlacement { parent: spot.parent, level, color: spot.color, position, scale },
            &surface.inherited,
        );
    }

    /// Of a prompt's hold.
    #[inline]
    pub fn show_progress(&mut self, progress: impl FnOnce() -> f32) {
        if let Some(hold_ring) = self.run.as_mut().and_then(|run| run.hold_ring.as_mut()) {
            hold_ring.show(progress());
        }
    }

    pub fn hide(&mut self, server: &Gd<RenderingServer>) {
        self.run.iter_mut().for_each(|run| run.hide(server));
    }
}
