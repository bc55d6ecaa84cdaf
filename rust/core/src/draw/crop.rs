use glam::Vec2;

use crate::geometry::Rect;

const UNIT: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };

/// The part of the unit square that a quad covers, and the part of its texture that covers it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crop {
    pub rect: Rect,
    pub uv: Rect,
}

impl Crop {
    pub const WHOLE: Self = Self { rect: UNIT, uv: UNIT };
    pub const NOTHING: Self = Self { rect: Rect { min: Vec2::ZERO, max: Vec2::ZERO }, uv: UNIT };

    /// Narrowed or lowered about its middle, so that a `picture` of one size keeps its shape in a `frame` of another.
    pub fn keeping_aspect(self, picture: Vec2, frame: Vec2) -> Self {
        let stretch = frame / picture;
        let share = stretch.min_element() / stretch;
        let share = if share.is_finite() { share } else { Vec2::ONE };
        Self { rect: remap(self.rect, UNIT, Rect::new((1.0 - share) * 0.5, share)), ..self }
    }

    /// From an AtlasTexture to the texture of size `whole` that it is cut from. None if nothing shows.
    /// A `margin` is as the engine has it: where the region starts, and how much is added to its size.
    pub fn within_atlas(self, region: Rect, margin: Rect, whole: Vec2) -> Option<Self> {
        let size = Vec2::select(region.size().cmpeq(Vec2::ZERO), whole, region.size());
        let padded = size + margin.size();
        let filled = Rect::new(margin.min / padded, size / padded);
        let shown = Rect { min: filled.min.max(self.uv.min), max: filled.max.min(self.uv.max) };
        (shown.size().cmpgt(Vec2::ZERO).all() && whole.element_product() > 0.0).then(|| Self {
            rect: remap(shown, self.uv, self.rect),
            uv: remap(shown, filled, Rect::new(region.min / whole, size / whole)),
        })
    }
}

/// Where `part`, which lies in `from`, lies once `from` is stretched onto `to`.
fn remap(part: Rect, from: Rect, to: Rect) -> Rect {
    part.moved(-from.min).scaled(to.size() / from.size()).moved(to.min)
}
