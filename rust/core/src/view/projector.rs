//! Projects four markers at a time, as [`View::project`] does one.

use glam::Vec2;

use super::frame::Frame;
use super::style_lanes::StyleLanes;
use crate::geometry::{DEAD_BEHIND, LEAST_DEPTH, Level, View};
use crate::lanes::{Floats, Mask, Vec2s, Vec3s};
use crate::marker::{Flags, MarkerBlock};

pub struct Projector {
    eye: Vec3s,
    distance_origin: Vec3s,
    level: Level,
    /// Right, up and depth.
    axes: [Vec3s; 3],
    /// What a metre to the right and a metre up come to on the screen, at a depth of one.
    lateral_to_screen: [Vec2s; 2],
    /// From the layer's centre.
    axis_on_screen: Vec2s,
    is_orthographic: bool,
    /// No lane, if the layer is hidden.
    allowed: Mask,
}

pub struct Projection {
    pub distance: Floats,
    pub remoteness: Floats,
    /// Ahead, from the layer's centre to the marker. Behind, toward the side that it is on.
    pub toward: Vec2s,
    pub behind: Mask,
    pub has_distance: Mask,
    /// Whether it is visible and within its distance limits.
    pub wanted: Mask,
}

impl Projector {
    pub fn new(view: &View, frame: &Frame) -> Self {
        let (axes, lateral) = (view.axes(), view.lateral_to_screen());
        Self {
            eye: Vec3s::splat(view.eye.into()),
            distance_origin: Vec3s::splat(frame.distance_origin.into()),
            level: frame.level,
            axes: [0, 1, 2].map(|row| Vec3s::splat(axes.row(row).into())),
            lateral_to_screen: [lateral.x_axis, lateral.y_axis].map(Vec2s::splat),
            axis_on_screen: Vec2s::splat(view.axis_on_screen() - frame.size * 0.5),
            is_orthographic: view.lens.is_orthographic(),
            allowed: if frame.is_hidden { Mask::NONE } else { Mask::ALL },
        }
    }

    /// Which markers are behind cannot be predicted, so nothing here branches on it.
    #[inline(always)]
    pub fn project(&self, block: &MarkerBlock, flags: &Flags, style: &StyleLanes) -> Projection {
        let distance = (block.origin - self.distance_origin).length();
        let from_eye =
            block.anchor + (style.world_offset + block.world_offset).in_world(&self.level) - self.eye;
        let (right, up, depth) =
            (self.axes[0].dot(from_eye), self.axes[1].dot(from_eye), self.axes[2].dot(from_eye));
        let least_depth = Floats::splat(LEAST_DEPTH);
        let is_ahead = depth.simd_gt(least_depth);
        let (remoteness, shrink) = if self.is_orthographic {
            (depth.abs(), Floats::ONE)
        } else {
            (from_eye.length(), Floats::ONE / is_ahead.select(depth, Floats::ONE))
        };
        let lateral =
            self.lateral_to_screen[0] * Vec2s::both(right) + self.lateral_to_screen[1] * Vec2s::both(up);
        let axis = Vec2s { x: is_ahead & self.axis_on_screen.x, y: is_ahead & self.axis_on_screen.y };
        let mut toward = lateral * Vec2s::both(shrink) + axis;

        let behind = !Mask::of(is_ahead);
        let off_axis = right.abs().fast_max(up.abs());
        let is_dead_behind = behind & Mask::of(off_axis.simd_le(least_depth - depth * DEAD_BEHIND));
        if is_dead_behind.any() {
            toward = Vec2s::select(is_dead_behind, Vec2s::splat(Vec2::Y), toward);
        }
        let has_distance = flags.exists & is_finite(distance);
        let is_in_range =
            Mask::of(distance.simd_ge(style.min_distance) & distance.simd_le(style.max_distance));
        let is_revealed = self.allowed & !(style.waits_for_reveal & flags.concealed);
        let wanted = has_distance & flags.alive & flags.visible & is_in_range & is_revealed;
        Projection { distance, remoteness, toward, behind, has_distance, wanted }
    }
}

/// For values that are not negative.
#[inline]
pub fn is_finite(values: Floats) -> Mask {
    Mask::of(values.simd_lt(Floats::splat(f32::INFINITY)))
}
