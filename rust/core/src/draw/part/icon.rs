use glam::Vec2;

use super::batch::{Batch, Parallelograms, Part, Picture};
use crate::draw::list::Role;
use crate::draw::quad::{PixelGrid, Quad};
use crate::lanes::Vec2s;
use crate::marker::{IconSide, Style};

pub struct Icon;

impl Part for Icon {
    fn picture(&self) -> Picture {
        Picture::Icon
    }

    fn size(&self, style: &Style) -> Option<Vec2> {
        (style.draws_icon() && style.icon_side == IconSide::Below).then_some(style.icon_size)
    }

    fn most_quads(&self, batch: &Batch) -> usize {
        batch.count(batch.style.draws_icon(), Role::Icon)
    }

    /// The pivot is a point of the icon, so the rest of the stack does not move it.
    fn paint(&self, batch: &Batch, _corner: Vec2, quads: &mut [Quad]) -> usize {
        let (style, snap) = (batch.style, PixelGrid::snap_lanes(batch.grid));
        let (unit, pivot) = (Vec2s::splat(style.icon_size * style.scale_2d), Vec2s::splat(style.pivot));
        batch.fill_lanes(Role::Icon, style.icon_color, quads, |_, draw_block| {
            let size = unit * Vec2s::both(draw_block.size);
            Parallelograms::upright(snap(draw_block.position - size * pivot), size)
        })
    }
}
