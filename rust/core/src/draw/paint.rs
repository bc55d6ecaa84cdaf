//! Turns placed markers into instances of a unit square, farthest first.

use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

use crate::geometry::Rect;
use crate::indicator::{Field, Marker, Placement, Stack, Style};
use crate::sort::farthest_first;

const BAR_BORDER: f32 = 1.0;
const FRAME_SHADOW: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.55);
const FRAME_LEAST_SIZE: f32 = 12.0;
const FRAME_LONGEST_ARM: f32 = 18.0;

/// One instance as a 2D MultiMesh with colours takes it: two rows of a transform, then RGBA.
pub type Quad = [f32; 12];

/// With its colour as HDR 2D takes it.
pub fn to_linear(mut quad: Quad) -> Quad {
    for value in &mut quad[8..11] {
        *value = if *value < 0.04045 { *value / 12.92 } else { ((*value + 0.055) / 1.055).powf(2.4) };
    }
    quad
}

/// The quads of one style, priority and icon. Fields are in the order that they are drawn.
#[derive(Debug, Default)]
pub struct Batch {
    pub frames: Stack<Quad>,
    pub arrows: Stack<Quad>,
    pub icons: Stack<Quad>,
    pub bars: Stack<Quad>,
}

impl Batch {
    fn stacks(&mut self) -> [&mut Stack<Quad>; 4] {
        [&mut self.frames, &mut self.arrows, &mut self.icons, &mut self.bars]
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
        /// Adding this drops a float's fraction. `round` is a library call on plain x86-64.
        const WHOLE: f32 = 12_582_912.0;
        grid.map_or(point, |grid| {
            (point * grid.per_unit + grid.origin + WHOLE - WHOLE - grid.origin) * grid.pitch
        })
    }
}

impl<T> Field<T> {
    /// Refills `batches`, which the markers' batch numbers index, and `overlays`, with the indices
    /// of the markers that also have text, a count or a widget to show. `pixel` is a physical pixel's width.
    pub fn paint(
        &mut self,
        batches: &mut [Batch],
        overlays: &mut Stack<usize>,
        grid: Option<&PixelGrid>,
        pixel: f32,
    ) {
        overlays.clear();
        batches.iter_mut().flat_map(Batch::stacks).for_each(Stack::clear);
        for (index, (placement, marker)) in self.placements.iter().zip(&self.markers).enumerate() {
            if placement.alpha == 0.0 {
                continue;
            }
            let style = &self.styles[marker.style as usize];
            let (color, depth) = (placement.color(marker), farthest_first(placement.remoteness));
            if marker.has_overlay || placement.merged > 0 {
                overlays.push(depth, index);
            }
            if style.draws_icon() {
                let size = style.icon_size * placement.scale;
                let corner = PixelGrid::snap(grid, placement.position - size * style.pivot);
                batches[marker.icon_batch as usize]
                    .icons
                    .push(depth, quad(corner, size.with_y(0.0), size.with_x(0.0), color * style.icon_color));
            }
            let batch = &mut batches[marker.batch as usize];
            if style.clamp_to_screen && style.show_arrow {
                batch.arrows.push_if(placement.clamped, depth, arrow(marker, placement, style, color));
            }
            if style.draws_bar() {
                bar(marker, placement, style, color, grid, pixel)
                    .into_iter()
                    .for_each(|quad| batch.bars.push(depth, quad));
            }
            if style.show_frame
                && let Some(rect) = self.footprints[index].as_ref().and_then(|footprint| footprint.on_screen)
            {
                frame(rect, style, color, grid, |quad| batch.frames.push(depth, quad));
            }
        }
        overlays.sort(&mut self.sorter);
        batches.iter_mut().flat_map(Batch::stacks).for_each(|stack| stack.sort(&mut self.sorter));
    }
}

impl Placement {
    #[inline]
    pub fn color(&self, marker: &Marker) -> Vec4 {
        marker.modulate * Vec4::new(1.0, 1.0, 1.0, self.alpha)
    }
}

/// A marker's parts, from the bottom up. Quads stack by batch before they do by depth.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Icon { batch: u32 },
    Bar { batch: u32 },
    Text,
    Widget,
}

/// What a marker draws at a point of its rectangle.
pub(crate) fn part_at(point: Vec2, marker: &Marker, placement: &Placement, style: &Style) -> Part {
    let covers = |corner, size| {
        Rect::new(corner, size).scaled(placement.scale).moved(placement.position).contains(point)
    };
    if style.has_widget {
        Part::Widget
    } else if style.draws_bar() && covers(marker.bar_corner, style.bar_size) {
        Part::Bar { batch: marker.batch }
    } else if !marker.has_overlay
        || (style.draws_icon() && covers(-style.icon_size * style.pivot, style.icon_size))
    {
        Part::Icon { batch: marker.icon_batch }
    } else {
        Part::Text
    }
}

#[inline]
fn quad(corner: Vec2, across: Vec2, down: Vec2, color: Vec4) -> Quad {
    [across.x, down.x, 0.0, corner.x, across.y, down.y, 0.0, corner.y, color.x, color.y, color.z, color.w]
}

#[inline]
fn upright(rect: Rect, color: Vec4) -> Quad {
    quad(rect.min, rect.size().with_y(0.0), rect.size().with_x(0.0), color)
}

/// Slides out from the marker's middle until it is clear of the marker's rectangle.
#[inline]
fn arrow(marker: &Marker, placement: &Placement, style: &Style, color: Vec4) -> Quad {
    let (rect, toward) = (placement.rect(marker), placement.toward);
    let size = style.arrow_size * placement.arrow_scale;
    let axes = Vec4::from((toward, toward.perp())) / (toward.length() + 1e-20);
    let edges = axes * Vec4::new(size.x, size.x, size.y, size.y);
    let clear_at = (Vec4::from((rect.size(), rect.size())) + edges.abs().xyxy() + edges.abs().zwzw()) * 0.5;
    let reach = (clear_at / axes.abs().xyxy().max(Vec4::splat(1e-6))).min_element();
    let corner = rect.centre() + (axes * reach - (edges + edges.zwzw()) * 0.5).xy();
    quad(corner, edges.xy(), edges.zw(), color * style.arrow_color)
}

fn bar(
    marker: &Marker,
    placement: &Placement,
    style: &Style,
    color: Vec4,
    grid: Option<&PixelGrid>,
    pixel: f32,
) -> [Quad; 2] {
    let corner = PixelGrid::snap(grid, placement.position + marker.bar_corner * placement.scale);
    let whole = Rect::new(corner, style.bar_size * placement.scale);
    let inner = whole.grown(-(BAR_BORDER * placement.arrow_scale).min(whole.size().min_element() * 0.25));
    let width = inner.size().x;
    // Barely alive must not look dead, nor barely hurt look whole.
    let sliver = if marker.value > 0.0 && marker.value < 1.0 { pixel.min(width * 0.5) } else { 0.0 };
    let fill =
        Rect::new(inner.min, inner.size().with_x((width * marker.value).min(width - sliver).max(sliver)));
    [upright(whole, style.bar_background * color), upright(fill, style.bar_color * color)]
}

/// Four corner brackets over a dark copy of themselves, so that they show on a bright scene too.
fn frame(footprint: Rect, style: &Style, color: Vec4, grid: Option<&PixelGrid>, mut draw: impl FnMut(Quad)) {
    let width = style.frame_width;
    let half = footprint.size().max(Vec2::splat(FRAME_LEAST_SIZE)) * 0.5 + width;
    let arm = (half.min_element() * 0.5).min(FRAME_LONGEST_ARM).round().max(width);
    let shadow = FRAME_SHADOW * style.frame_color.w;
    for (rim, tint) in [(1.0, shadow), (0.0, style.frame_color)] {
        for outward in [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0), Vec2::ONE] {
            let corner = PixelGrid::snap(grid, footprint.centre() + half * outward) + outward * rim;
            let (length, thickness) = (arm + rim * 2.0, width + rim * 2.0);
            // The two arms meet without overlapping, or a fade would show the join.
            let arms = [
                (Vec2::ZERO, Vec2::new(length, thickness)),
                (Vec2::new(0.0, thickness), Vec2::new(thickness, length)),
            ];
            for (from, to) in arms.map(|(from, to)| (corner - from * outward, corner - to * outward)) {
                draw(upright(Rect { min: from.min(to), max: from.max(to) }, tint * color));
            }
        }
    }
}
