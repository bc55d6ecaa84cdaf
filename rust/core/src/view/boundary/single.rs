use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::geometry::Rect;
use crate::marker::{ClampShape, MarkerSet, OverlapMode, Style};
use crate::view::frame::Frame;

/// Enough for an overlap-managed marker to count as newly clear of a keep-out area.
pub const KEEP_OUT_SLACK: f32 = 1.25;
/// A side with less room than this, in pixels, has none.
pub const LEAST_ROOM: f32 = 1e-3;

/// How far a rectangle reaches from the origin leftward, upward, rightward and downward. In this
/// form all four sides are one SIMD operation, with no branch on which side is meant.
#[inline]
fn sides(rect: Rect) -> Vec4 {
    Vec4::from((rect.min, rect.max)) * Vec4::new(-1.0, -1.0, 1.0, 1.0)
}

#[inline]
fn sides_of_point(point: Vec2) -> Vec4 {
    sides(Rect { min: point, max: point })
}

/// The positions that keep one marker inside the layer. All are from the layer's centre, and
/// before the screen offset.
#[derive(Clone, Copy)]
pub struct Boundary<'a> {
    allowed: Vec4,
    /// The marker's rectangle with its arrow, from its position.
    outline: Vec4,
    style: &'a Style,
    frame: &'a Frame<'a>,
}

impl<'a> Boundary<'a> {
    /// `scale` is the marker's, before the style's `scale_2d`.
    pub fn of(markers: &'a MarkerSet, index: usize, scale: f32, frame: &'a Frame) -> Self {
        Self::with_extent(markers, index, markers.extent(index), scale, frame)
    }

    pub fn with_extent(
        markers: &'a MarkerSet,
        index: usize,
        extent: Rect,
        scale: f32,
        frame: &'a Frame,
    ) -> Self {
        let style = markers.style_of(index);
        let outline = sides(extent.scaled(style.scale_2d * scale))
            + sides_of_point(markers.screen_offset(index))
            + style.arrow_room() * scale;
        let room = Vec4::from((frame.size, frame.size)) * 0.5 - frame.edge_margin - outline;
        // A marker too large for the layer sticks out equally on both sides.
        Self { allowed: room.max((room - room.zwxy()) * 0.5), outline, style, frame }
    }

    /// How many times the way to the edge `point` is: over 1 is outside.
    #[inline]
    pub fn excess(&self, point: Vec2) -> f32 {
        let shares = self.shares(point);
        match self.style.clamp_shape {
            ClampShape::Rect => shares.max_element(),
            ClampShape::Ellipse => shares.length(),
        }
    }

    /// Where the line from the centre toward `direction` meets the edge, or a keep-out area on it.
    pub fn meet(&self, direction: Vec2) -> Vec2 {
        self.avoid(self.confine(direction / self.excess(direction).max(1e-9)))
    }

    #[inline]
    fn confine(&self, point: Vec2) -> Vec2 {
        Vec4::from((point, point)).max(-self.allowed).min(self.allowed.zwzw()).xy()
    }

    /// The way along the edge at a point on it.
    pub fn tangent(&self, point: Vec2) -> Vec2 {
        let shares = self.shares(point);
        let normal = match self.style.clamp_shape {
            ClampShape::Rect if shares.x.max(shares.z) > shares.y.max(shares.w) => Vec2::X,
            ClampShape::Rect => Vec2::Y,
            ClampShape::Ellipse => {
                let slopes = shares / self.allowed.max(Vec4::ONE);
                slopes.zw() - slopes.xy()
            }
        };
        normal.normalize_or(Vec2::Y).perp()
    }

    /// A side with no room is left to [`Self::confine`].
    #[inline]
    fn shares(&self, point: Vec2) -> Vec4 {
        let shares = sides_of_point(point).max(Vec4::ZERO) / self.allowed;
        Vec4::select(self.allowed.cmpgt(Vec4::splat(LEAST_ROOM)), shares, Vec4::ZERO)
    }

    /// Backs out of keep-out areas toward the centre, so that the marker stays on its line.
    pub fn avoid(&self, mut point: Vec2) -> Vec2 {
        let Self { style, frame, .. } = self;
        let outline = Rect { min: -self.outline.xy(), max: self.outline.zw() };
        let padding = if style.overlap_mode == OverlapMode::Allow { 0.0 } else { style.overlap_padding };
        // Backing out of one area may enter another, but never the same one twice.
        for _ in frame.keep_out {
            let entries = frame.keep_out.iter().filter_map(|area| {
                let barred = area.moved(frame.size * -0.5).swept_by(outline).grown(padding + KEEP_OUT_SLACK);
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
