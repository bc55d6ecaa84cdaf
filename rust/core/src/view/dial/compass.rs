//! A strip on which x is linear in bearing.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;

use super::face::{Letter, Plots, Sightings, Theme, faded};
use super::viewer_pose::{ViewerPose, way_of};
use crate::draw::Mesh;
use crate::geometry::Rect;
use crate::lanes::{Floats, Mask, Vec2s};

/// 176°. Beyond this a waiting marker keeps its end, or a trembling view would throw it from one to the other.
const BEHIND: f32 = 3.072;
/// The strip takes this share of the height, and leaves the rest for the caption, but is at least so high.
const STRIP_SHARE: f32 = 0.6;
const LOWEST_STRIP: f32 = 28.0;
/// The share of the width over which each end fades away.
const FADING_END: f32 = 0.14;
/// Degrees between ticks. The finest is used that leaves this gap.
const TICK_STEPS: [i32; 4] = [5, 15, 45, 90];
const LEAST_TICK_GAP: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compass {
    pub span: f32,
    pub north: f32,
}

impl Default for Compass {
    fn default() -> Self {
        Self { span: PI, north: 0.0 }
    }
}

impl Compass {
    pub fn strip(size: Vec2) -> Rect {
        Rect::new(Vec2::ZERO, size.with_y((size.y * STRIP_SHARE).round().max(size.y.min(LOWEST_STRIP))))
    }

    #[inline(always)]
    pub(super) fn plot(&self, size: Vec2, sightings: &Sightings) -> Plots {
        let Sightings { level, was_cued, last_cue, .. } = *sightings;
        // Straight above or below, it is ahead.
        let bearing = level.x.atan2(Floats::splat(1e-6) - level.y);
        let excess = bearing.abs() * (2.0 / self.span);
        let is_cued = Mask::of(excess.simd_gt(Floats::ONE));
        let holds = is_cued & was_cued & Mask::of(bearing.abs().simd_gt(Floats::splat(BEHIND)));
        let side = holds.select(last_cue.x, Floats::ONE.copysign(bearing));
        let middle = Vec2s::splat(Self::strip(size).centre());
        let position = Vec2s { x: middle.x + middle.x * side * excess.fast_min(Floats::ONE), ..middle };
        Plots { position, excess, is_cued, cue: Vec2s { x: side, y: Floats::ZERO } }
    }

    pub(super) fn backdrop(size: Vec2, theme: &Theme, mesh: &mut Mesh) {
        mesh.band(0.0, Self::strip(size).max.y, fading_stops(size, theme.background));
    }

    pub(super) fn decorate(&self, size: Vec2, viewer_pose: &ViewerPose, theme: &Theme, mesh: &mut Mesh) {
        let strip = Self::strip(size);
        let has_room = |step: &i32| (*step as f32).to_radians() / self.span * size.x >= LEAST_TICK_GAP;
        let step = TICK_STEPS.into_iter().find(has_room).unwrap_or(90);
        let north = self.bearing_of_north(viewer_pose);
        for degrees in (0..360).step_by(step as usize).filter(|degrees| degrees % 90 != 0) {
            let share = self.share_at(north + (degrees as f32).to_radians());
            let (height, alpha) = if degrees % 45 == 0 { (0.38, 1.0) } else { (0.2, 0.6) };
            let extent = Vec2::new(1.5, strip.max.y * height);
            let tick = Rect::new(strip.point_at(Vec2::new(share, 0.5)) - extent * 0.5, extent);
            if presence(share) > 0.0 {
                mesh.fill(&tick.corners(), |_| faded(theme.line, alpha * presence(share)));
            }
        }
        mesh.band(strip.max.y - 1.0, strip.max.y, fading_stops(size, faded(theme.line, 0.6)));
        let needle = [Vec2::new(-5.0, 0.0), Vec2::new(5.0, 0.0), Vec2::new(0.0, 6.0)];
        mesh.fill(&needle.map(|corner| corner + Vec2::X * strip.centre().x), |_| theme.accent);
    }

    /// They shrink away at the ends. Fading would cost each its own draw calls in the Compatibility renderer.
    pub(super) fn letters(&self, size: Vec2, viewer_pose: &ViewerPose) -> [Option<Letter>; 4] {
        let north = self.bearing_of_north(viewer_pose);
        std::array::from_fn(|quarter| {
            let share = self.share_at(north + quarter as f32 * FRAC_PI_2);
            let centre = Self::strip(size).point_at(Vec2::new(share, 0.5));
            let scale = (share.min(1.0 - share) / (FADING_END * 0.5)).min(1.0);
            (scale > 0.25).then_some(Letter { centre, scale })
        })
    }

    fn bearing_of_north(&self, viewer_pose: &ViewerPose) -> f32 {
        viewer_pose.ahead.angle_to(way_of(self.north))
    }

    /// From 0 at the left end to 1 at the right.
    fn share_at(&self, bearing: f32) -> f32 {
        0.5 + ((bearing + PI).rem_euclid(TAU) - PI) / self.span
    }
}

fn presence(share: f32) -> f32 {
    let inward = (share.min(1.0 - share) / FADING_END).clamp(0.0, 1.0);
    inward * inward * (3.0 - 2.0 * inward)
}

fn fading_stops(size: Vec2, color: glam::Vec4) -> impl Iterator<Item = (f32, glam::Vec4)> {
    let left = (0..=4).map(|step| step as f32 / 4.0 * FADING_END);
    let shares = left.clone().chain(left.rev().map(|share| 1.0 - share));
    shares.map(move |share| (share * size.x, faded(color, presence(share))))
}
