//! A marker's text. Each piece is shaped and drawn once, into its own canvas item, and then only moved.

use glam::{Vec2, Vec4};
use godot::classes::RenderingServer;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::prelude::*;
use sightline_core::indicator::{Layout, Marker, PixelGrid, Placement, Style, text};

use crate::binding::ToEngine;
use crate::marker::style::resolved::ResolvedStyle;
use crate::render::item::{Item, Scrap, Scrapped};
use crate::render::text::typeface::{Shaped, TextKind, Typeface};
use crate::world::ffi;

/// A cluster's count sits on this point of the icon or, with no icon, this far beside the marker.
const COUNT_ON_ICON: Vec2 = Vec2::new(0.8, 0.75);
const COUNT_GAP: f32 = 8.0;

/// Where in the draw order a marker's text goes in this round.
pub struct Stamp<'a> {
    pub parent: Rid,
    pub order: i32,
    pub round: u64,
    pub filter: CanvasItemTextureFilter,
    pub grid: Option<&'a PixelGrid>,
    pub scrap: &'a Scrap,
}

#[derive(Default)]
pub struct Captions {
    text: Option<Box<Caption>>,
    distance: Option<Box<Caption>>,
    count: Option<Box<Caption>>,
    shown_distance: f64,
    shown_count: u32,
    round: u64,
}

impl Captions {
    /// `text` is given when it, or the style, may have changed.
    pub fn lay_out(
        &mut self,
        text: Option<GString>,
        distance: Option<f32>,
        style: &Style,
        look: &ResolvedStyle,
    ) -> Layout {
        let distance = distance.map(|distance| look.distance_format.rounded(distance));
        if text.is_some() || distance.is_some_and(|distance| distance != self.shown_distance) {
            self.shown_distance = distance.unwrap_or_default();
            let text = distance.map(|distance| look.distance_format.text(distance));
            Caption::set(&mut self.distance, text.unwrap_or_default(), TextKind::Label, &look.typeface);
        }
        if let Some(text) = text {
            Caption::set(&mut self.text, text, TextKind::Label, &look.typeface);
        }
        let size = |caption: &Option<Box<Caption>>| Some(caption.as_ref()?.size);
        let layout = Layout::stack(style, size(&self.text), size(&self.distance));
        for (caption, corner) in [(&mut self.text, layout.text), (&mut self.distance, layout.distance)] {
            caption.iter_mut().for_each(|caption| caption.corner = corner);
        }
        layout
    }

    pub fn show(
        &mut self,
        server: &mut Gd<RenderingServer>,
        stamp: &Stamp,
        marker: &Marker,
        placement: &Placement,
        style: &Style,
        typeface: &Typeface,
    ) {
        self.round = stamp.round;
        if style.has_widget {
            (self.text, self.distance) = (None, None);
        }
        let is_outdated = self.count.as_ref().is_some_and(|count| count.revision != typeface.revision);
        if std::mem::replace(&mut self.shown_count, placement.merged) != placement.merged || is_outdated {
            let text = if placement.merged > 0 { (placement.merged + 1).to_string() } else { String::new() };
            Caption::set(&mut self.count, GString::from(&text), TextKind::Badge, typeface);
        }
        if let Some(count) = &mut self.count {
            let size = count.size;
            // It takes no part in the layout, or a growing count would change who is merged.
            count.corner = if style.draws_icon() {
                style.icon_size * (COUNT_ON_ICON - style.pivot) - size * 0.5
            } else {
                Vec2::new(marker.extent.max.x + COUNT_GAP, marker.extent.centre().y - size.y * 0.5)
            };
        }
        for caption in self.all() {
            caption.show(server, stamp, placement, placement.color(marker), typeface);
        }
    }

    pub fn hide_unless_shown_in(&mut self, round: u64) {
        if self.round != round {
            self.all().for_each(Caption::hide);
        }
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Caption> {
        [&mut self.text, &mut self.distance, &mut self.count]
            .into_iter()
            .filter_map(|caption| caption.as_deref_mut())
    }
}

#[derive(Default)]
struct Caption {
    text: GString,
    revision: u64,
    kind: TextKind,
    /// What the layout allows for, before scaling.
    size: Vec2,
    /// How many times its size the font is, for the marker's scale.
    magnification: f32,
    /// From the corner to the glyphs' own, since a larger font is not exactly in proportion.
    inset: Vec2,
    /// Units of the marker to one glyph pixel.
    unit: f32,
    /// From the marker's pivot, before scaling.
    corner: Vec2,
    /// Kept only until it is drawn.
    shaped: Option<Shaped>,
    drawn: Option<Drawn>,
}

/// A canvas item, and what was last written to it.
struct Drawn {
    item: Scrapped,
    parent: Rid,
    order: i32,
    filter: CanvasItemTextureFilter,
    color: Vec4,
    position: Vec2,
    scale: Vec2,
    visible: bool,
}

impl Caption {
    fn set(slot: &mut Option<Box<Self>>, text: GString, kind: TextKind, typeface: &Typeface) {
        if text.is_empty() {
            *slot = None;
            return;
        }
        let caption = slot.get_or_insert_default();
        if caption.text != text || caption.revision != typeface.revision {
            let shaped = typeface.shape(&text, kind, 1.0);
            (caption.size, caption.shaped, caption.magnification) =
                (shaped.size / shaped.scale, Some(shaped), 1.0);
            (caption.text, caption.kind, caption.revision) = (text, kind, typeface.revision);
        }
    }

    fn show(
        &mut self,
        server: &mut Gd<RenderingServer>,
        stamp: &Stamp,
        placement: &Placement,
        color: Vec4,
        typeface: &Typeface,
    ) {
        let drawn = self.drawn.get_or_insert_with(|| {
            let item = Scrapped::new(Item::under(stamp.parent, stamp.order), stamp.scrap);
            let unset = Vec2::NAN;
            Drawn {
                item,
                parent: stamp.parent,
                order: stamp.order,
                filter: CanvasItemTextureFilter::DEFAULT,
                color: Vec4::ONE,
                position: unset,
                scale: unset,
                visible: true,
            }
        });
        let item = drawn.item.rid;
        // Pixel art is enlarged as it is.
        let is_pixel_art = stamp.filter == CanvasItemTextureFilter::NEAREST;
        let scale = if is_pixel_art { 1.0 } else { placement.scale.max_element() };
        let magnification = text::magnification(self.magnification, scale);
        if std::mem::replace(&mut self.magnification, magnification) != magnification {
            self.shaped = Some(typeface.shape(&self.text, self.kind, magnification));
        }
        if let Some(shaped) = self.shaped.take() {
            (self.inset, self.unit) = ((self.size - shaped.size / shaped.scale) * 0.5, shaped.scale.recip());
            server.canvas_item_clear(item);
            typeface.draw(&shaped, item);
        }
        let position =
            PixelGrid::snap(stamp.grid, placement.position + (self.corner + self.inset) * placement.scale);
        let scale = placement.scale * self.unit;
        if (drawn.position, drawn.scale) != (position, scale) {
            let transform = Transform2D::from_cols(
                Vector2::new(scale.x, 0.0),
                Vector2::new(0.0, scale.y),
                position.to_engine(),
            );
            ffi::set_transform(server, item, transform);
            (drawn.position, drawn.scale) = (position, scale);
        }
        if std::mem::replace(&mut drawn.parent, stamp.parent) != stamp.parent {
            server.canvas_item_set_parent(item, stamp.parent);
        }
        if std::mem::replace(&mut drawn.order, stamp.order) != stamp.order {
            ffi::set_draw_index(server, item, stamp.order);
        }
        if std::mem::replace(&mut drawn.filter, stamp.filter) != stamp.filter {
            server.canvas_item_set_default_texture_filter(item, stamp.filter);
        }
        if std::mem::replace(&mut drawn.color, color) != color {
            server.canvas_item_set_modulate(item, color.to_engine());
        }
        if !std::mem::replace(&mut drawn.visible, true) {
            server.canvas_item_set_visible(item, true);
        }
    }

    fn hide(&mut self) {
        if let Some(drawn) = &mut self.drawn {
            RenderingServer::singleton().canvas_item_set_visible(drawn.item.rid, false);
            drawn.visible = false;
        }
    }
}
