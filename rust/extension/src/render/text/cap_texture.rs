//! A game's own picture of a button.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec2;
use godot::classes::{RenderingServer, Texture2D};
use godot::prelude::*;
use sightline_core::draw::Crop;
use sightline_core::geometry::Rect;

use crate::binding::{ToEngine, ToGlam, Watch, drop_later, postpone};
use crate::render::texture::oversampled;

/// It has a canvas item to itself.
pub struct CapTexture {
    item: Rid,
    rect: Rect,
    texture: Gd<Texture2D>,
    watch: Watch,
    /// What the item draws, which may be a sharper copy.
    drawn: Rc<Cell<Option<Gd<Texture2D>>>>,
}

impl CapTexture {
    /// None if the texture has been freed.
    pub fn new(item: Rid, rect: Rect, texture: i64) -> Option<Self> {
        let texture = Gd::try_from_instance_id(InstanceId::try_from_i64(texture)?).ok()?;
        Some(Self { item, rect, texture, watch: Watch::default(), drawn: Rc::default() })
    }

    /// A texture may be a script, so it is drawn once nothing is borrowed.
    pub fn keep_current(&mut self) {
        if !self.watch.take_stale() {
            return;
        }
        self.watch.on(&self.texture, "changed");
        let (item, rect, texture, drawn) =
            (self.item, self.rect, self.texture.clone(), Rc::downgrade(&self.drawn));
        postpone(move || {
            let size = texture.get_size().to_glam().max(Vec2::ONE);
            let fitted =
                Crop::WHOLE.keeping_aspect(size, rect.size()).rect.scaled(rect.size()).moved(rect.min);
            let texture = oversampled(texture, fitted.size().y / size.y);
            if let Some(drawn) = drawn.upgrade() {
                RenderingServer::singleton().canvas_item_clear(item);
                texture.draw_rect(item, fitted.to_engine(), false);
                drawn.set(Some(texture));
            }
        });
    }
}

impl Drop for CapTexture {
    fn drop(&mut self) {
        drop_later((self.texture.clone(), self.drawn.take()));
    }
}
