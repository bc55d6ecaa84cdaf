//! Moves one widget to where its marker is.

use glam::{Vec2, Vec4};
use godot::classes::RenderingServer;
use godot::prelude::*;
use sightline_core::draw::{DrawInstance, PixelGrid};
use sightline_core::marker::{Key, MarkerSet};

use super::pool::Instance;
use crate::binding::ToEngine;
use crate::world::ffi;

/// Where one widget belongs in this update.
pub struct Placing {
    pub key: Key,
    pub scene: InstanceId,
    pub style: u32,
    pub priority: i32,
    /// The size that the update allowed for.
    pub size: Vec2,
    /// The canvas item that puts it above or below drawn markers, by its priority.
    canvas_parent: Rid,
    position: Vec2,
    pivot: Vec2,
    scale: Vec2,
    color: Vec4,
}

impl Placing {
    #[inline]
    pub fn new(
        markers: &MarkerSet,
        instance: DrawInstance,
        scene: &Gd<PackedScene>,
        canvas_parent: Rid,
    ) -> Self {
        let DrawInstance { index, position, scale, color, .. } = instance;
        Self {
            key: markers.keys()[index],
            scene: scene.instance_id_unchecked(),
            style: markers.style_slot(index),
            priority: markers.priority(index),
            size: markers.extent(index).size(),
            canvas_parent,
            position,
            pivot: markers.style_of(index).pivot,
            scale,
            color,
        }
    }
}

/// An instance that is showing a marker, and what was last written to it.
pub struct Bound {
    pub instance: Instance,
    pub handle: Gd<RefCounted>,
    pub round: u64,
    /// Its place among the widgets, from the bottom.
    pub order: i32,
    pub canvas_parent: Rid,
    pub corner: Vec2,
    pub scale: Vec2,
    pub color: Vec4,
}

impl Bound {
    /// Writes only what has changed. Returns the widget's size.
    pub fn place(
        &mut self,
        placing: &Placing,
        order: i32,
        server: &mut Gd<RenderingServer>,
        grid: Option<&PixelGrid>,
    ) -> Option<Vec2> {
        if self.instance.fit_contents() {
            self.corner = Vec2::NAN;
        }
        let Instance { root, canvas_item, pivot_offset, modulate, scale: own_scale, .. } = &mut self.instance;
        let size = ffi::size(root.maybe_freed()?)? * own_scale.abs();
        if std::mem::replace(&mut self.canvas_parent, placing.canvas_parent) != placing.canvas_parent {
            server.canvas_item_set_parent(*canvas_item, placing.canvas_parent);
        }
        if std::mem::replace(&mut self.order, order) != order {
            ffi::set_draw_index(server, *canvas_item, order);
        }
        let scale = placing.scale * *own_scale;
        if std::mem::replace(&mut self.scale, scale) != scale {
            root.get_mut()?.set_scale(scale.to_engine());
        }
        if std::mem::replace(&mut self.color, placing.color) != placing.color {
            root.get_mut()?.set_modulate((placing.color * *modulate).to_engine());
        }
        let corner = PixelGrid::snap(grid, placing.position - size * placing.scale * placing.pivot)
            - *pivot_offset * (1.0 - scale);
        if std::mem::replace(&mut self.corner, corner) != corner && corner.is_finite() {
            ffi::set_position(root.maybe_freed()?, corner)?;
        }
        size.is_finite().then_some(size)
    }
}
