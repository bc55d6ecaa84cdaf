use glam::Vec2;

use super::single::{KEEP_OUT_SLACK, LEAST_ROOM};
use crate::geometry::Rect;
use crate::lanes::{Floats, Mask, Rects, Vec2s};

/// How far inside the edge a clamped marker must come before it counts as free, in pixels.
const RELEASE_MARGIN: f32 = 1.0;

/// Four of [`Boundary`](super::Boundary), for the clamping that every marker needs in every frame.
pub struct Boundaries {
    /// Each marker's rectangle with its offset and its arrow, from its position.
    outline: Rects,
    /// The positions that keep it inside, from the layer's centre.
    allowed: Rects,
}

pub struct Clamped {
    pub from_centre: Vec2s,
    pub is_outside: Mask,
    pub is_at_edge: Mask,
}

impl Boundaries {
    /// `half_room` is half the layer's size, less the margin.
    #[inline(always)]
    pub fn new(half_room: Vec2s, rect: Rects, arrow_room: Floats) -> Self {
        let arrow = Vec2s::both(arrow_room);
        let outline = Rects { min: rect.min - arrow, max: rect.max + arrow };
        let (min, max) = (Vec2s::default() - half_room - outline.min, half_room - outline.max);
        // A marker too large for the layer sticks out equally on both sides.
        let middle = (min + max) * Vec2s::splat(Vec2::splat(0.5));
        Self { outline, allowed: Rects { min: min.min(middle), max: max.max(middle) } }
    }

    /// A marker that is `behind` goes to the edge however short `toward` is.
    #[inline(always)]
    pub fn clamp(&self, toward: Vec2s, behind: Mask, is_round: Mask) -> Clamped {
        // A side with no room is left to the last step.
        let share = |toward: Floats, min: Floats, max: Floats| {
            let room = toward.simd_lt(Floats::ZERO).select(-min, max);
            room.simd_gt(Floats::splat(LEAST_ROOM)) & (toward.abs() / room)
        };
        let Rects { min, max } = self.allowed;
        let shares = Vec2s { x: share(toward.x, min.x, max.x), y: share(toward.y, min.y, max.y) };
        let mut excess = shares.x.fast_max(shares.y);
        if is_round.any() {
            excess = is_round.select(shares.length_squared().sqrt(), excess);
        }
        let (inside, margin) = (Floats::ONE - excess, excess * RELEASE_MARGIN);
        let shrink = Floats::ONE / excess.fast_max((!behind).keep(Floats::ONE) + 1e-20);
        Clamped {
            from_centre: (toward * Vec2s::both(shrink)).max(min).min(max),
            is_outside: behind | Mask::of(excess.simd_gt(Floats::ONE)),
            is_at_edge: Mask::of((inside * inside * toward.length_squared()).simd_lt(margin * margin)),
        }
    }

    /// The lanes that may have to avoid one of `areas`, at a position in the layer.
    #[inline]
    pub fn may_touch(&self, position: Vec2s, padding: Floats, areas: &[Rect]) -> Mask {
        let (outline, reach) = (self.outline.moved(position), padding + KEEP_OUT_SLACK * 2.0);
        areas
            .iter()
            .fold(Mask::NONE, |near, &area| near | Mask::of(outline.gap(Rects::splat(area)).simd_le(reach)))
    }
}
