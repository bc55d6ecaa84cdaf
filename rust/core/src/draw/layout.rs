//! Where a marker's parts sit: text, then the parts that have a size, then the distance, each centred.

use glam::Vec2;

use super::order::Pass;
use super::part::{Batch, Part, Picture};
use super::quad::Quad;
use crate::geometry::Rect;
use crate::marker::{MarkerSet, Shape, Style};

const SPACING: f32 = 2.0;
/// A cluster's count sits on this point of the icon or, with no icon, this far beside the marker.
const COUNT_ON_ICON: Vec2 = Vec2::new(0.8, 0.75);
const COUNT_GAP: f32 = 8.0;

/// Before scaling, with the pivot at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub shape: Shape,
    /// The top left corners of these two.
    pub text: Vec2,
    pub distance: Vec2,
}

impl Layout {
    /// `text` and `distance` are their sizes.
    pub fn stack(style: &Style, text: Option<Vec2>, distance: Option<Vec2>) -> Self {
        let text = text.map(|size| centred(size, 0.0));
        let body = Vec2::Y * text.map_or(0.0, |text| text.max.y + SPACING);
        let (mut whole, mut icon) = (text, None);
        for (_, part, row) in rows(style) {
            let row = row.moved(body);
            whole = Some(whole.map_or(row, |whole| whole.union(row)));
            icon = icon.or((part.picture() == Picture::Icon).then_some(row));
        }
        let distance = distance.map(|size| centred(size, whole.map_or(0.0, |whole| whole.max.y + SPACING)));
        let whole = whole.into_iter().chain(distance).reduce(Rect::union).unwrap_or_default();
        let pivot = icon.unwrap_or(whole).point_at(style.pivot);
        let corner = |part: Option<Rect>| part.unwrap_or_default().min - pivot;
        let shape = Shape {
            extent: whole.moved(-pivot),
            body: body - pivot,
            has_overlay: text.or(distance).is_some(),
        };
        Self { shape, text: corner(text), distance: corner(distance) }
    }

    /// A count takes no part in the layout, or a growing one would change who is merged.
    pub fn count_corner(style: &Style, extent: Rect, size: Vec2) -> Vec2 {
        if style.draws_icon() {
            style.icon_size * (COUNT_ON_ICON - style.pivot) - size * 0.5
        } else {
            Vec2::new(extent.max.x + COUNT_GAP, extent.centre().y - size.y * 0.5)
        }
    }

    pub fn widget(style: &Style, size: Vec2) -> Shape {
        Shape { extent: Rect::new(-size * style.pivot, size), body: Vec2::ZERO, has_overlay: true }
    }
}

impl Batch<'_> {
    /// Paints the part that is at a place in the draw order. `quads` has room for its most.
    pub fn paint(&self, place: usize, quads: &mut [Quad]) -> usize {
        let corner = rows(self.style).find(|row| row.0 == place).map_or(Vec2::ZERO, |(.., row)| row.min);
        Pass::parts().find(|part| part.0 == place).map_or(0, |(_, part)| part.paint(self, corner, quads))
    }
}

/// How high in the draw order a marker is at a point of its extent. Quads stack by group before they do by depth.
pub fn rank_at(markers: &MarkerSet, index: usize, point: Vec2) -> (usize, u32) {
    let (style, shape, groups) = (markers.style_of(index), markers.shape(index), markers.groups(index));
    let rank = |place, part: &dyn Part| {
        (place, if part.picture() == Picture::Icon { groups.icon } else { groups.body })
    };
    match rows(style).filter(|(.., row)| row.contains(point - shape.body)).last() {
        Some((place, part, _)) => rank(place, part),
        None if style.has_widget => (Pass::Widgets.place(), 0),
        None if shape.has_overlay => (Pass::Text.place(), 0),
        None => rows(style).next().map_or((0, 0), |(place, part, _)| rank(place, part)),
    }
}

/// Each part that has a size, with its place in the draw order, from the middle of the top of the first.
fn rows(style: &Style) -> impl Iterator<Item = (usize, &'static dyn Part, Rect)> {
    let mut top = 0.0;
    Pass::parts().filter_map(move |(place, part)| {
        let row = centred(part.size(style)?, top);
        top = row.max.y + SPACING;
        Some((place, part, row))
    })
}

fn centred(size: Vec2, top: f32) -> Rect {
    Rect::new(Vec2::new(size.x * -0.5, top), size)
}
