use glam::Vec2;

use super::batch::{Batch, Parallelograms, Part, Picture};
use crate::draw::list::Role;
use crate::draw::quad::{PixelGrid, Quad};
use crate::lanes::{Floats, Vec2s};

/// A marker's icon on a compass or a radar: centred, and there even if the screen shows none.
pub struct Blip;

impl Part for Blip {
    fn picture(&self) -> Picture {
        Picture::Icon
    }

    fn most_quads(&self, batch: &Batch) -> usize {
        batch.count(true, Role::Icon)
    }

    fn paint(&self, batch: &Batch, _corner: Vec2, quads: &mut [Quad]) -> usize {
        let (style, snap) = (batch.style, PixelGrid::snap_lanes(batch.grid));
        let unit = Vec2s::splat(style.icon_size * style.scale_2d);
        batch.fill_lanes(Role::Icon, style.icon_color, quads, |block, draw_block| {
            let size = unit * Vec2s::both(draw_block.size);
            match batch.list.facing(block).filter(|_| style.radar_facing) {
                Some(top) => {
                    Parallelograms::pointing(Vec2s { x: -top.y, y: top.x }, draw_block.position, size)
                }
                None => Parallelograms::upright(
                    snap(draw_block.position - size * Vec2s::both(Floats::HALF)),
                    size,
                ),
            }
        })
    }
}
