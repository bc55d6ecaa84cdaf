//! Keeps a figure's plate in the picture: down a tall body, clear of the compass, and in from the sides.

use glam::{Vec2, Vec3A};

use super::frame::Frame;
use crate::geometry::{Projected, Rect, View};
use crate::lanes::{Floats, Mask, Rects};
use crate::marker::MarkerSet;

/// Between a plate and an area above it: enough, with its own padding, to take a spot there.
const CLEARANCE: f32 = 1.5;
/// A plate slides out while its point goes this far past the side, so that a wide one does not hang there, cut in two.
const EXIT: f32 = 32.0;

fn areas_above<'a>(frame: &'a Frame) -> impl Iterator<Item = &'a Rect> {
    frame.keep_out.iter().filter(|area| area.max.y < frame.size.y * 0.4)
}

/// No marker whose top is lower than this, with its padding, need move.
pub fn lowest_ceiling(frame: &Frame) -> f32 {
    areas_above(frame).map(|area| area.max.y + CLEARANCE).fold(frame.edge_margin, f32::max)
}

/// How far a marker at `rect` moves. Beside an area the ceiling slopes away, so that it never jumps.
pub fn sink(markers: &MarkerSet, index: usize, rect: Rect, frame: &Frame, view: &View) -> Vec2 {
    let clearance = markers.style_of(index).overlap_padding + CLEARANCE;
    let ceilings = areas_above(frame).map(|area| {
        let aside = (area.min.x - rect.max.x).max(rect.min.x - area.max.x) - clearance;
        area.max.y + clearance - aside.max(0.0)
    });
    let excess = ceilings.fold(frame.edge_margin, f32::max) - rect.min.y;
    let top = markers.marked_point(index, &frame.level);
    let [top, bottom] =
        [top, top - frame.level.to_world(Vec3A::Y) * markers.leeway(index)].map(|point| view.project(point));
    match (top, bottom) {
        (Projected { point: from, is_behind: false }, Projected { point: to, is_behind: false })
            if excess > 0.0 && to.y > from.y =>
        {
            (to - from) * (excess / (to.y - from.y)).min(1.0)
        }
        _ => Vec2::ZERO,
    }
}

/// How far to the right markers move, whose points are at `x` and whose `rect` is measured from there.
#[inline]
pub fn inward(rect: Rects, x: Floats, width: f32) -> Floats {
    let from_side = |room: Floats, reach: Floats| {
        let gone = (-room / EXIT).max(Floats::ZERO).min(Floats::ONE);
        let shift = (reach - room).max(Floats::ZERO) - (rect.max.x - rect.min.x + 1.0) * gone;
        Mask::of(gone.simd_lt(Floats::ONE)).select(shift, shift.min(Floats::ZERO))
    };
    from_side(x, -rect.min.x) - from_side(Floats::splat(width) - x, rect.max.x)
}
