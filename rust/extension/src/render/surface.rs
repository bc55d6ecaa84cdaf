use glam::{Affine2, Vec2};
use godot::classes::Control;
use godot::prelude::*;
use sightline_core::draw::PixelGrid;

use super::inherited::{Inherited, oversampling_of};
use crate::binding::ToGlam;

/// What one update is drawn on.
#[derive(Clone, PartialEq)]
pub struct Surface {
    pub size: Vec2,
    /// None: no snapping.
    pub grid: Option<PixelGrid>,
    /// The width of a physical pixel.
    pub pixel: f32,
    pub is_hdr: bool,
    pub inherited: Inherited,
    /// The Control's `self_modulate`.
    pub tint: Color,
}

/// Glyph pixels to one unit of a Control.
#[derive(Clone, Copy)]
pub struct GlyphScale {
    pub total: f32,
    /// The part of that which is due to the viewport's stretch mode.
    pub stretch: f32,
}

impl Surface {
    pub fn new(control: &Gd<Control>, size: Vec2, to_pixels: &Affine2, is_hdr: bool, snaps: bool) -> Self {
        let grid = PixelGrid::new(to_pixels).filter(|_| snaps);
        Self {
            size,
            grid,
            pixel: Self::pixel_scale(to_pixels).recip(),
            is_hdr,
            inherited: Inherited::of(control),
            tint: control.get_self_modulate(),
        }
    }

    /// A game may have its viewport draw text coarser or finer than its pixels.
    pub fn glyph_scale(control: &Gd<Control>, pixel_scale: f32) -> GlyphScale {
        let stretch = control
            .get_viewport()
            .map(|viewport| Self::pixel_scale(&viewport.get_stretch_transform().to_glam()));
        let oversampling = oversampling_of(control);
        let share = oversampling.zip(stretch).map_or(1.0, |(oversampling, stretch)| oversampling / stretch);
        let total = if (share - 1.0).abs() < 1e-3 { pixel_scale } else { pixel_scale * share };
        GlyphScale { total, stretch: oversampling.filter(|factor| factor.is_normal()).unwrap_or(1.0) }
    }

    /// Physical pixels to one unit of a Control.
    pub fn pixel_scale(to_pixels: &Affine2) -> f32 {
        to_pixels.matrix2.x_axis.length().max(to_pixels.matrix2.y_axis.length()).clamp(0.01, 100.0)
    }
}
