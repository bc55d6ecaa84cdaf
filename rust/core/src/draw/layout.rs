//! Where a marker's parts sit: a column of its text, the parts that have a size, and its distance.
//! The icon is one of those parts, or stands to the left of them all.

use glam::Vec2;

use super::order::{DRAW_ORDER, Pass};
use super::part::{Batch, Part, Picture};
use super::quad::Quad;
use crate::geometry::Rect;
use crate::marker::{IconSide, MarkerSet, PART_DISTANCE, PART_TEXT, Shape, Style};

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
        Self::without(0, style, text, distance, &Self::default())
    }

    /// The same with no detail, if the style may leave that out. `self` is with it.
    pub fn bare(&self, style: &Style, text: Option<Vec2>, distance: Option<Vec2>) -> Option<Self> {
        style.limits_detail().then(|| Self::without(style.detail_parts, style, text, distance, self))
    }

    /// The parts that are `omitted` fade out where they are in the `full` layout.
    fn without(omitted: u32, style: &Style, text: Option<Vec2>, distance: Option<Vec2>, full: &Self) -> Self {
        let body = rows(style, omitted).map(|(.., row)| row).reduce(Rect::union).map(Rect::size);
        let sizes = [
            text.filter(|_| omitted & PART_TEXT == 0),
            body,
            distance.filter(|_| omitted & PART_DISTANCE == 0),
        ];
        let (mut top, across) = (0.0, if has_icon_beside(style) { 0.0 } else { -0.5 });
        let column = sizes.map(|size| {
            let row = Rect::new(Vec2::new(size?.x * across, top), size?);
            top = row.max.y + style.spacing;
            Some(row)
        });
        let (whole, [text, body, distance]) = (column.into_iter().flatten().reduce(Rect::union), column);
        let body = body.map(|body| body.point_at(Vec2::new(0.5, 0.0)));
        let icon = if has_icon_beside(style) {
            let middle = whole.map_or(0.0, |whole| whole.centre().y);
            Some(Rect::new(
                Vec2::new(-style.spacing, middle) - style.icon_size * Vec2::new(1.0, 0.5),
                style.icon_size,
            ))
        } else {
            let icon = rows(style, omitted).find(|(_, part, _)| part.picture() == Picture::Icon);
            icon.zip(body).map(|((.., row), body)| row.moved(body))
        };
        let margins = style.background.unwrap_or_default();
        let whole = whole.into_iter().chain(icon).reduce(Rect::union);
        let whole = whole.map_or(Rect::default(), |whole| Rect {
            min: whole.min + margins.min,
            max: whole.max + margins.max,
        });
        let pivot = icon.unwrap_or(whole).point_at(style.pivot);
        let shape = Shape {
            extent: whole.moved(-pivot),
            body: body.map_or(full.shape.body, |body| body - pivot),
            has_overlay: text.or(distance).or(style.background).is_some(),
        };
        let corner = |part: Option<Rect>, otherwise| part.map_or(otherwise, |part| part.min - pivot);
        Self { shape, text: corner(text, full.text), distance: corner(distance, full.distance) }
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
    /// `place` is the part's in its draw order, and `quads` has room for its most.
    pub fn paint(&self, place: usize, part: &dyn Part, quads: &mut [Quad]) -> usize {
        let corner = rows(self.style, 0).find(|row| row.0 == place).map_or(Vec2::ZERO, |(.., row)| row.min);
        part.paint(self, corner, quads)
    }
}

/// How high in the draw order a marker is at a point of its extent. Quads stack by group before they do by depth.
pub fn rank_at(markers: &MarkerSet, index: usize, point: Vec2) -> (usize, u32) {
    let (style, shape, groups) = (markers.style_of(index), markers.shape(index), markers.groups(index));
    let rank = |place, part: &dyn Part| {
        (place, if part.picture() == Picture::Icon { groups.icon } else { groups.body })
    };
    let icon = Pass::parts(DRAW_ORDER)
        .find(|(_, part)| part.picture() == Picture::Icon)
        .filter(|_| style.draws_icon());
    let is_on_icon = Rect::new(-style.icon_size * style.pivot, style.icon_size).contains(point);
    let row = rows(style, 0).filter(|(.., row)| row.contains(point - shape.body)).last();
    match row.map(|(place, part, _)| (place, part)).or(icon.filter(|_| is_on_icon)) {
        Some((place, part)) => rank(place, part),
        None if style.has_widget => (Pass::Widgets.place(), 0),
        None if shape.has_overlay => (Pass::Text.place(), 0),
        None => rows(style, 0).next().map_or((0, 0), |(place, part, _)| rank(place, part)),
    }
}

fn has_icon_beside(style: &Style) -> bool {
    style.icon_side == IconSide::Left && style.draws_icon()
}

/// Each part that has a size in the column, with its place in the draw order, from the middle of the top of the first.
fn rows(style: &Style, omitted: u32) -> impl Iterator<Item = (usize, &'static dyn Part, Rect)> {
    let mut top = 0.0;
    Pass::parts(DRAW_ORDER).filter_map(move |(place, part)| {
        let size = part.size(style).filter(|_| part.detail_bit() & omitted == 0)?;
        let row = Rect::new(Vec2::new(size.x * -0.5, top), size);
        top = row.max.y + style.spacing;
        Some((place, part, row))
    })
}
