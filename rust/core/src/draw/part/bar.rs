use glam::Vec2;

use super::batch::{Batch, Part};
use crate::draw::list::{DrawInstance, Role};
use crate::draw::quad::{PixelGrid, Quad, upright};
use crate::geometry::Rect;
use crate::marker::{PART_BAR, Style};

const BORDER: f32 = 1.0;

pub struct Bar;

impl Part for Bar {
    fn size(&self, style: &Style) -> Option<Vec2> {
        style.draws_bar().then_some(style.bar_size)
    }

    fn detail_bit(&self) -> u32 {
        PART_BAR
    }

    fn most_quads(&self, batch: &Batch) -> usize {
        batch.count(batch.style.draws_bar(), Role::Body) * if has_trail(batch.style) { 3 } else { 2 }
    }

    fn paint(&self, batch: &Batch, corner: Vec2, quads: &mut [Quad]) -> usize {
        if has_trail(batch.style) {
            batch.fill(quads, |instance| paint_one(batch, corner, instance))
        } else {
            batch.fill(quads, |instance| {
                paint_one(batch, corner, instance).map(|[back, fill, _]| [back, fill])
            })
        }
    }
}

fn has_trail(style: &Style) -> bool {
    style.bar_trail_color.w > 0.0
}

/// The background, the fill and the trail beside that.
#[inline(always)]
fn paint_one(batch: &Batch, corner: Vec2, instance: DrawInstance) -> Option<[Quad; 3]> {
    let &Batch { markers, style, grid, pixel, .. } = batch;
    let instance = instance.of_part(markers, PART_BAR)?;
    let (value, corner) = (markers.value(instance.index), markers.shape(instance.index).body + corner);
    let corner = PixelGrid::snap(grid, instance.position + corner * instance.scale);
    let whole = Rect::new(corner, style.bar_size * instance.scale);
    let inner = whole.grown(-(BORDER * instance.size).min(whole.size().min_element() * 0.25));
    let width = inner.size().x;
    // Barely alive must not look dead, nor barely hurt look whole.
    let sliver = if value > 0.0 && value < 1.0 { pixel.min(width * 0.5) } else { 0.0 };
    let filled = (width * value).min(width - sliver).max(sliver);
    let lost = (markers.trail(instance.index) - value) * width;
    let part = |from: f32, length: f32| Rect::new(inner.min + Vec2::X * from, inner.size().with_x(length));
    Some([
        upright(whole, style.bar_background * instance.color),
        upright(part(0.0, filled), markers.bar_color(instance.index) * instance.color),
        upright(part(filled, lost.min(width - filled)), style.bar_trail_color * instance.color),
    ])
}
