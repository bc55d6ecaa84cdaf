use glam::Vec2;

use super::batch::{Batch, Parallelograms, Part, Picture};
use crate::draw::list::Role;
use crate::draw::quad::Quad;
use crate::lanes::{Floats, Vec2s};

/// Slides out from a clamped marker's middle until it is clear of the marker's rectangle.
pub struct Arrow;

impl Part for Arrow {
    fn picture(&self) -> Picture {
        Picture::Arrow
    }

    fn most_quads(&self, batch: &Batch) -> usize {
        batch.count(batch.style.clamp_to_screen && batch.style.show_arrow, Role::Clamped)
    }

    fn paint(&self, batch: &Batch, _corner: Vec2, quads: &mut [Quad]) -> usize {
        let (style, blocks) = (batch.style, batch.markers.blocks());
        let (scale_2d, arrow_size, half) =
            (Vec2s::splat(style.scale_2d), Vec2s::splat(style.arrow_size), Vec2s::splat(Vec2::splat(0.5)));
        batch.fill_lanes(Role::Clamped, style.arrow_color, quads, |block, draw_block| {
            let way = draw_block.toward
                * Vec2s::both(Floats::ONE / (draw_block.toward.length_squared().sqrt() + 1e-20));
            let Parallelograms { corner, across, down } =
                Parallelograms::pointing(way, draw_block.position, arrow_size * Vec2s::both(draw_block.size));
            let rect = blocks[block].extent.scaled(scale_2d * Vec2s::both(draw_block.size));
            let (spans, slopes) = (
                rect.max - rect.min + across.abs() + down.abs(),
                way.abs().max(Vec2s::splat(Vec2::splat(1e-6))),
            );
            let reach = (spans.x * slopes.y).fast_min(spans.y * slopes.x) / (slopes.x * slopes.y);
            Parallelograms {
                corner: corner + (rect.min + rect.max + way * Vec2s::both(reach)) * half,
                across,
                down,
            }
        })
    }
}
