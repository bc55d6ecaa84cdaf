use glam::{Affine2, Vec2};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{CanvasItem, Control};
use godot::prelude::*;
use sightline_core::draw::PixelGrid;

use crate::binding::lineage;

/// What one update is drawn on.
#[derive(Clone, Copy, PartialEq)]
pub struct Surface {
    pub size: Vec2,
    /// None: no snapping.
    pub grid: Option<PixelGrid>,
    /// The width of a physical pixel.
    pub pixel: f32,
    pub is_hdr: bool,
    pub filter: CanvasItemTextureFilter,
}

impl Surface {
    pub fn new(control: &Gd<Control>, size: Vec2, to_pixels: &Affine2, is_hdr: bool, snaps: bool) -> Self {
        let grid = PixelGrid::new(to_pixels).filter(|_| snaps);
        Self {
            size,
            grid,
            pixel: Self::pixel_scale(to_pixels).recip(),
            is_hdr,
            filter: Self::filter_of(control),
        }
    }

    /// Physical pixels to one unit of a Control.
    pub fn pixel_scale(to_pixels: &Affine2) -> f32 {
        to_pixels.matrix2.x_axis.length().max(to_pixels.matrix2.y_axis.length()).clamp(0.01, 100.0)
    }

    /// Bare canvas items do not inherit the filter, and pixel art depends on it.
    fn filter_of(layer: &Gd<Control>) -> CanvasItemTextureFilter {
        let filter = lineage(layer.clone().upcast())
            .map_while(|node| node.try_cast::<CanvasItem>().ok())
            .map(|item| item.get_texture_filter())
            .find(|&filter| filter != TextureFilter::PARENT_NODE);
        filter
            .and_then(|filter| CanvasItemTextureFilter::try_from_ord(filter.ord()))
            .unwrap_or(CanvasItemTextureFilter::DEFAULT)
    }
}
