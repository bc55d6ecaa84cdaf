use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::geometry::Rect;
use crate::marker::{ClampShape, MarkerSet, OverlapMode, Style};
use crate::view::frame::Frame;

/// Enough for an overlap-managed marker to count as newly clear of a keep-out area.
pub const KEEP_OUT_SLACK: f32 = 1.25;
/// A side with less room than this, in pixels, has none.
pub const LEAST_ROOM: f32 = 1e-3;

/// How much the way back to where it was counts, in choosing a side of an area.
const LOYALTY: f32 = 0.1;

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
        let point = self.confine(direction / self.excess(direction).max(1e-9));
        self.avoid(point, point)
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

    /// Takes a point on the edge out of the keep-out areas. From one that lies along the edge, such as a compass, it backs
    /// toward the centre and so stays on its line. Backing out of a minimap would leave it in mid-screen, so
    /// it moves along the edge, and favours the side where it was `before`.
    pub fn avoid(&self, mut point: Vec2, before: Vec2) -> Vec2 {
        let size = self.frame.size;
        if self
            .barred()
            .zip(self.frame.keep_out)
            .any(|(barred, &area)| barred.contains(point) && !is_strip(area, size))
        {
            let cost = |free: &Vec2| free.distance(point) + free.distance(before) * LOYALTY;
            let nearest = self.free_ends().min_by(|a, b| cost(a).total_cmp(&cost(b)));
            if let Some(free) = nearest.filter(|free| free.distance(point) < size.min_element() * 0.5) {
                return free;
            }
        }
        // Backing out of one area may enter another, but never the same one twice.
        for _ in self.frame.keep_out {
            let entries = self.barred().filter(|barred| barred.contains(point));
            let entries = entries.map(|barred| barred.crossing(Vec2::ZERO, point).0);
            match entries.filter(|&entry| entry > 0.0 && entry < 1.0).min_by(f32::total_cmp) {
                Some(entry) => point *= entry,
                None => break,
            }
        }
        point
    }

    /// The positions that each keep-out area rules out.
    fn barred(&self) -> impl Iterator<Item = Rect> {
        let Self { style, frame, .. } = self;
        let outline = Rect { min: -self.outline.xy(), max: self.outline.zw() };
        let padding = if style.overlap_mode == OverlapMode::Allow { 0.0 } else { style.overlap_padding };
        let areas = frame.keep_out.iter();
        areas.map(move |area| area.moved(frame.size * -0.5).swept_by(outline).grown(padding + KEEP_OUT_SLACK))
    }

    /// The free points at which the edge crosses the line of an area's side.
    fn free_ends(&self) -> impl Iterator<Item = Vec2> {
        let sides = self.barred().map(|barred| barred.grown(0.01)).flat_map(|Rect { min, max }| {
            [Vec2::X * min.x, Vec2::X * max.x]
                .map(|at| (at, 1))
                .into_iter()
                .chain([Vec2::Y * min.y, Vec2::Y * max.y].map(|at| (at, 0)))
        });
        let crossings = sides.filter(|&(at, _)| self.excess(at) <= 1.0).flat_map(|(at, axis)| {
            let share = match self.style.clamp_shape {
                ClampShape::Rect => 1.0,
                ClampShape::Ellipse => (1.0 - self.excess(at).powi(2)).sqrt(),
            };
            [-self.allowed[axis], self.allowed[axis + 2]].map(|reach| at + Vec2::AXES[axis] * reach * share)
        });
        crossings.filter(|&point| self.barred().all(|barred| !barred.contains(point)))
    }
}

/// Whether it is over twice as long, along the nearest side of the layer, as it reaches in from that side.
fn is_strip(area: Rect, layer: Vec2) -> bool {
    let depth = area.max.min(layer - area.min);
    if depth.y < depth.x { area.size().x > depth.y * 2.0 } else { area.size().y > depth.x * 2.0 }
}
