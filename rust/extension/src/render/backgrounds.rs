//! The StyleBoxes behind markers. Each is drawn into a canvas item of its own, and then only moved.

use glam::{Affine2, Vec2, Vec4};
use godot::classes::RenderingServer;

use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::draw::{DrawInstance, PixelGrid};
use sightline_core::marker::{Key, MarkerSet};

use super::item::Item;
use super::looks::Looks;
use super::surface::Surface;
use crate::binding::ToEngine;
use crate::world::ffi;

/// One background, as it is to be in this update.
#[derive(Clone, Copy)]
pub struct Backing {
    key: Key,
    style: u32,
    parent: Rid,
    size: Vec2,
    transform: Affine2,
    color: Vec4,
}

impl Backing {
    /// None if the marker has nothing to put one behind.
    pub fn new(markers: &MarkerSet, instance: &DrawInstance, parent: Rid, surface: &Surface) -> Option<Self> {
        let (extent, substance) = (markers.extent(instance.index), markers.substance(instance.index));
        let corner = PixelGrid::snap(surface.grid.as_ref(), instance.position + extent.min * instance.scale);
        (substance > 0.0).then(|| Self {
            key: markers.keys()[instance.index],
            style: markers.style_slot(instance.index),
            parent,
            size: extent.size(),
            transform: Affine2::from_scale_angle_translation(instance.scale, 0.0, corner),
            color: instance.color * Vec4::ONE.with_w(substance),
        })
    }
}

struct Panel {
    item: Item,
    parent: Rid,
    /// The revision of the style, the size, and the id of what it inherited, that it was drawn with.
    drawn: Option<(u64, Vec2, u64)>,
}

#[derive(Default)]
pub struct Backgrounds(FxHashMap<Key, Panel>);

impl Backgrounds {
    /// Farthest first. A StyleBox may be a script.
    pub fn show(&mut self, backings: &[Backing], looks: &Looks, surface: &Surface) {
        let (mut server, mut before) = (RenderingServer::singleton(), std::mem::take(&mut self.0));
        self.0.reserve(backings.len());
        for (order, &Backing { key, style, parent, size, transform, color }) in (0..).zip(backings) {
            let Some(look) = looks.get(style) else { continue };
            let known = before.remove(&key).filter(|panel| panel.parent == parent);
            let mut panel =
                known.unwrap_or_else(|| Panel { item: Item::under(parent, order), parent, drawn: None });
            let (item, wanted) = (panel.item.0, (look.revision, size, surface.inherited.id));
            if panel.drawn.replace(wanted) != Some(wanted) {
                server.canvas_item_clear(item);
                surface.inherited.apply(item);
                let rect = Rect2::new(Vector2::ZERO, size.to_engine());
                look.resources.background.iter().for_each(|background| background.draw(item, rect));
            }
            ffi::set_transform(&server, item, transform.to_engine());
            ffi::set_draw_index(&server, item, order);
            server.canvas_item_set_modulate(item, color.to_engine());
            self.0.insert(key, panel);
        }
    }
}
