//! Instances of a unit square, and the pixels that they land on.

use glam::{Affine2, Vec2, Vec4};

use crate::geometry::Rect;
use crate::lanes::Vec2s;

/// One instance as a 2D MultiMesh with colours takes it: two rows of a transform, then RGBA.
pub type Quad = [f32; 12];

/// Adding this drops a float's fraction. `round` is a library call on plain x86-64.
const WHOLE: f32 = 12_582_912.0;

#[inline]
pub(super) fn upright(rect: Rect, color: Vec4) -> Quad {
    let (corner, size) = (rect.min, rect.size());
    [size.x, 0.0, 0.0, corner.x, 0.0, size.y, 0.0, corner.y, color.x, color.y, color.z, color.w]
}

/// Gives it its colour as HDR 2D takes it.
pub fn to_linear(quad: &mut Quad) {
    for value in &mut quad[8..11] {
        *value = if *value < 0.04045 { *value / 12.92 } else { ((*value + 0.055) / 1.055).powf(2.4) };
    }
}

/// Where physical pixels lie in the layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelGrid {
    origin: Vec2,
    per_unit: Vec2,
    pitch: Vec2,
}

impl PixelGrid {
    /// A layer that is turned or sheared has no grid to snap to.
    pub fn new(layer_to_pixels: &Affine2) -> Option<Self> {
        let [x, shear_y, shear_x, y] = layer_to_pixels.matrix2.to_cols_array();
        let per_unit = Vec2::new(x, y);
        let grid = Self { origin: layer_to_pixels.translation, per_unit, pitch: per_unit.recip() };
        (shear_x.abs() + shear_y.abs() < 1e-5 && grid.pitch.is_finite()).then_some(grid)
    }

    #[inline]
    pub fn snap(grid: Option<&Self>, point: Vec2) -> Vec2 {
        grid.map_or(point, |grid| {
            (point * grid.per_unit + grid.origin + WHOLE - WHOLE - grid.origin) * grid.pitch
        })
    }

    #[inline]
    pub(super) fn snap_lanes(grid: Option<&Self>) -> impl Fn(Vec2s) -> Vec2s + use<> {
        let parts = grid.map(|grid| [grid.per_unit, grid.origin, Vec2::splat(WHOLE), grid.pitch]);
        let [per_unit, origin, whole, pitch] =
            parts.unwrap_or([Vec2::ONE, Vec2::ZERO, Vec2::ZERO, Vec2::ONE]).map(Vec2s::splat);
        move |points| (points * per_unit + origin + whole - whole - origin) * pitch
    }
}
