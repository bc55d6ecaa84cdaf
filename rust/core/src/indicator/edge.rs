use glam::Vec2;

use super::{ClampShape, Frame, OverlapMode, Style};
use crate::geometry::Rect;

/// Enough for an overlap-managed marker to count as newly clear of a keep-out area.
const KEEP_OUT_SLACK: f32 = 1.25;

/// The positions that keep one marker inside the layer. All are from the layer's centre, and
/// before the screen offset.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    allowed: Rect,
    /// The marker's rectangle with its arrow, from its position.
    outline: Rect,
    shape: ClampShape,
    keep_out_gap: f32,
}

impl Edge {
    /// `extent` is scaled, and includes the screen offset.
    #[inline]
    pub fn new(frame: &Frame, style: &Style, extent: Rect, arrow_scale: f32) -> Self {
        let outline = extent.grown(style.arrow_room() * arrow_scale);
        let half = frame.size * 0.5 - frame.edge_margin;
        let (min, max) = (-half - outline.min, half - outline.max);
        // A marker too large for the layer sticks out equally on both sides.
        let middle = (min + max) * 0.5;
        let padding = if style.overlap_mode == OverlapMode::Allow { 0.0 } else { style.overlap_padding };
        Self {
            allowed: Rect { min: min.min(middle), max: max.max(middle) },
            outline,
            shape: style.clamp_shape,
            keep_out_gap: padding + KEEP_OUT_SLACK,
        }
    }

    /// How many times the way to the edge `point` is: over 1 is outside.
    #[inline]
    pub fn excess(&self, point: Vec2) -> f32 {
        let shares = self.shares(point);
        match self.shape {
            ClampShape::Rect => shares.max_element(),
            ClampShape::Ellipse => shares.length(),
        }
    }

    /// Where the line from the centre toward `direction` meets the edge, or a keep-out area on it.
    #[inline]
    pub fn meet(&self, direction: Vec2, frame: &Frame) -> Vec2 {
        let point = self.confine(direction / self.excess(direction).max(1e-9));
        if frame.keep_out.is_empty() { point } else { self.avoid(point, frame) }
    }

    #[inline]
    pub fn confine(&self, point: Vec2) -> Vec2 {
        point.max(self.allowed.min).min(self.allowed.max)
    }

    /// The way along the edge at a point on it.
    pub fn tangent(&self, point: Vec2) -> Vec2 {
        let shares = self.shares(point);
        let normal = match self.shape {
            ClampShape::Rect if shares.x > shares.y => Vec2::X,
            ClampShape::Rect => Vec2::Y,
            ClampShape::Ellipse => shares * point.signum() / self.radii(point).max(Vec2::ONE),
        };
        normal.normalize_or(Vec2::Y).perp()
    }

    #[inline]
    fn radii(&self, toward: Vec2) -> Vec2 {
        Vec2::select(toward.cmpge(Vec2::ZERO), self.allowed.max, -self.allowed.min)
    }

    /// An axis with no room on that side is left to [`Self::confine`].
    #[inline]
    fn shares(&self, point: Vec2) -> Vec2 {
        let radii = self.radii(point);
        Vec2::select(radii.cmpgt(Vec2::splat(1e-3)), point.abs() / radii, Vec2::ZERO)
    }

    /// Backs toward the centre, so that the marker stays on its line.
    fn avoid(&self, mut point: Vec2, frame: &Frame) -> Vec2 {
        // Backing out of one area may enter another, but never the same one twice.
        for _ in frame.keep_out {
            let entries = frame.keep_out.iter().filter_map(|area| {
                let barred = area.moved(frame.size * -0.5).swept_by(self.outline).grown(self.keep_out_gap);
                barred.contains(point).then(|| barred.crossing(Vec2::ZERO, point).0)
            });
            match entries.filter(|&entry| entry > 0.0 && entry < 1.0).min_by(f32::total_cmp) {
                Some(entry) => point *= entry,
                None => break,
            }
        }
        point
    }
}
