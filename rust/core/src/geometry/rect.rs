use glam::Vec2;

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    #[inline]
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// The smallest rectangle that holds every point, if there is one.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    #[inline]
    pub fn centre(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn point_at(self, fraction: Vec2) -> Vec2 {
        self.min + self.size() * fraction
    }

    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Scales about the origin, by factors that are not negative.
    #[inline]
    pub fn scaled(self, by: Vec2) -> Self {
        Self { min: self.min * by, max: self.max * by }
    }

    #[inline]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Clockwise on the screen, from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }

    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (point.cmpge(self.min) & point.cmple(self.max)).all()
    }

    /// The clearance on the axis that separates the two best. Negative when they overlap.
    #[inline]
    pub fn gap(self, other: Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max_element()
    }

    /// The values of `t` at which `from + t * direction` enters and leaves, if the line meets it.
    #[inline]
    pub fn crossing(self, from: Vec2, direction: Vec2) -> (f32, f32) {
        let nonzero = Vec2::select(direction.cmpeq(Vec2::ZERO), Vec2::splat(1e-20), direction);
        let (a, b) = ((self.min - from) / nonzero, (self.max - from) / nonzero);
        (a.min(b).max_element(), a.max(b).min_element())
    }

    /// The positions at which `extent`, placed there, touches this rectangle.
    #[inline]
    pub fn swept_by(self, extent: Self) -> Self {
        Self { min: self.min - extent.max, max: self.max - extent.min }
    }
}
