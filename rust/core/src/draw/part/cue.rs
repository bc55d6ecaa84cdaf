use glam::Vec2;

use super::batch::{Batch, Parallelograms, Part, Picture};
use crate::draw::list::Role;
use crate::draw::quad::Quad;
use crate::lanes::Vec2s;

/// Its side, and the way from the blip's middle to its own, as shares of the blip's size.
const SIZE: f32 = 0.55;
const REACH: f32 = 0.62;
/// From the blip's middle to the dart's tip.
pub const CUE_REACH: f32 = REACH + SIZE * 0.5;

/// A small dart beside a blip: its target is beyond the compass's end, or above or below the radar.
pub struct Cue;

impl Part for Cue {
    fn picture(&self) -> Picture {
        Picture::Dart
    }

    fn most_quads(&self, batch: &Batch) -> usize {
        batch.count(true, Role::Clamped)
    }

    fn paint(&self, batch: &Batch, _corner: Vec2, quads: &mut [Quad]) -> usize {
        let blip = batch.style.icon_size * batch.style.scale_2d;
        let (reach, size) =
            (Vec2s::splat(blip * REACH), Vec2s::splat(Vec2::splat(blip.min_element() * SIZE)));
        batch.fill_lanes(Role::Clamped, batch.style.icon_color, quads, |_, draw_block| {
            let scale = Vec2s::both(draw_block.size);
            Parallelograms::pointing(
                draw_block.toward,
                draw_block.position + draw_block.toward * reach * scale,
                size * scale,
            )
        })
    }
}
