use glam::Vec2;

use super::batch::{Batch, Parallelograms, Part, Picture};
use crate::draw::list::Role;
use crate::draw::quad::Quad;
use crate::lanes::Vec2s;

/// A marker's arrow alone, on a ring.
pub struct Needle;

impl Part for Needle {
    fn picture(&self) -> Picture {
        Picture::Arrow
    }

    fn most_quads(&self, batch: &Batch) -> usize {
        batch.count(true, Role::Clamped)
    }

    fn paint(&self, batch: &Batch, _corner: Vec2, quads: &mut [Quad]) -> usize {
        let size = Vec2s::splat(batch.style.arrow_size);
        batch.fill_lanes(Role::Clamped, batch.style.arrow_color, quads, |_, draw_block| {
            Parallelograms::pointing(
                draw_block.toward,
                draw_block.position,
                size * Vec2s::both(draw_block.size),
            )
        })
    }
}
