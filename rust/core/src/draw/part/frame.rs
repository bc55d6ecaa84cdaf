use glam::{Vec2, Vec4};

use super::batch::{Batch, Part};
use crate::draw::list::Role;
use crate::draw::quad::{PixelGrid, Quad, upright};
use crate::geometry::Rect;

const SHADOW: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.55);
const LEAST_SIZE: f32 = 12.0;
const LONGEST_ARM: f32 = 18.0;
const CORNERS: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0), Vec2::ONE];
/// Two arms at each corner, and their shadows.
const QUADS: usize = 16;

/// Four corner brackets round the target, over a dark copy of themselves so that they show on a bright scene too.
pub struct Frame;

impl Part for Frame {
    fn most_quads(&self, batch: &Batch) -> usize {
        batch.count(batch.style.show_frame, Role::Body) * QUADS
    }

    fn paint(&self, batch: &Batch, _corner: Vec2, quads: &mut [Quad]) -> usize {
        let (width, color) = (batch.style.frame_width, batch.style.frame_color);
        batch.fill::<QUADS>(quads, |instance| {
            let target = batch.list.screen_box(&instance)?;
            let half = target.size().max(Vec2::splat(LEAST_SIZE)) * 0.5 + width;
            let arm = (half.min_element() * 0.5).min(LONGEST_ARM).round().max(width);
            Some(std::array::from_fn(|number| {
                let (rim, tint) = if number < QUADS / 2 { (1.0, SHADOW * color.w) } else { (0.0, color) };
                let outward = CORNERS[number / 2 % CORNERS.len()];
                let corner = PixelGrid::snap(batch.grid, target.centre() + half * outward) + outward * rim;
                let (length, thickness) = (arm + rim * 2.0, width + rim * 2.0);
                // The two arms meet without overlapping, or a fade would show the join.
                let ends = match number % 2 {
                    0 => [Vec2::ZERO, Vec2::new(length, thickness)],
                    _ => [Vec2::new(0.0, thickness), Vec2::new(thickness, length)],
                };
                let [from, to] = ends.map(|end| corner - end * outward);
                upright(Rect { min: from.min(to), max: from.max(to) }, tint * instance.color)
            }))
        })
    }
}
