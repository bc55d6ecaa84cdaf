use glam::Vec2;

use crate::geometry::Rect;
use crate::indicator::Style;

const SPACING: f32 = 2.0;

/// Where a marker's parts sit, before scaling, with the pivot at the origin. Parts are given by
/// their top left corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub extent: Rect,
    pub text: Vec2,
    pub bar: Vec2,
    pub distance: Vec2,
    /// Whether there is text or a widget, which quads cannot draw.
    pub has_overlay: bool,
}

impl Layout {
    /// Stacks text, icon, bar and distance, each centred.
    pub fn stack(style: &Style, text: Option<Vec2>, distance: Option<Vec2>) -> Self {
        let sizes = [
            text,
            style.draws_icon().then_some(style.icon_size),
            style.draws_bar().then_some(style.bar_size),
            distance,
        ];
        let mut top = 0.0;
        let parts = sizes.map(|size| {
            let size = size?;
            let part = Rect::new(Vec2::new(size.x * -0.5, top), size);
            top += size.y + SPACING;
            Some(part)
        });
        let whole = parts.into_iter().flatten().reduce(Rect::union).unwrap_or_default();
        let [text, icon, bar, distance] = parts;
        let pivot = icon.unwrap_or(whole).point_at(style.pivot);
        let corner = |part: Option<Rect>| part.unwrap_or_default().min - pivot;
        Self {
            extent: whole.moved(-pivot),
            text: corner(text),
            bar: corner(bar),
            distance: corner(distance),
            has_overlay: text.or(distance).is_some(),
        }
    }

    pub fn widget(style: &Style, size: Vec2) -> Self {
        Self { extent: Rect::new(-size * style.pivot, size), has_overlay: true, ..Self::default() }
    }
}
