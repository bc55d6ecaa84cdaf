use glam::Vec2;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{CanvasItem, Control};
use godot::prelude::*;
use sightline_core::draw::PixelGrid;

use crate::binding::lineage;

/// What one update is drawn on.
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
    /// Bare canvas items do not inherit the filter, and pixel art depends on it.
    pub fn filter_of(layer: &Gd<Control>) -> CanvasItemTextureFilter {
        let filter = lineage(layer.clone().upcast())
            .map_while(|node| node.try_cast::<CanvasItem>().ok())
            .map(|item| item.get_texture_filter())
            .find(|&filter| filter != TextureFilter::PARENT_NODE);
        filter
            .and_then(|filter| CanvasItemTextureFilter::try_from_ord(filter.ord()))
            .unwrap_or(CanvasItemTextureFilter::DEFAULT)
    }
}
