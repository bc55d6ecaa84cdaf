//! Where a prompt's caps and texts go, in whole pixels.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use crate::geometry::Rect;

/// The sizes of one line's parts.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The width of what is on its cap, which has half its height more.
    pub name: Option<f32>,
    pub text: Vec2,
}

#[derive(Clone, Debug)]
pub struct Layout {
    /// Each line's cap, and the top left of its text.
    pub rows: Vec<(Option<Rect>, Vec2)>,
    /// The bottom of each line.
    pub ends: Vec<f32>,
    /// The room that is left round each cap, for a hold's ring.
    pub margin: f32,
    pub size: Vec2,
}

impl Layout {
    /// Caps stand in a column, with the texts beside them. `height` is that of a line of text.
    pub fn new(rows: &[Row], height: f32, has_holds: bool) -> Self {
        let margin = if has_holds { (height * 0.22).round().max(3.0) } else { 0.0 };
        let width_of = |row: &Row| row.name.map(|name| (name + height * 0.5).ceil().max(height));
        let column = rows.iter().filter_map(width_of).reduce(f32::max).map(|widest| widest + margin * 2.0);
        let indent = column.map_or(0.0, |column| column + (height * 0.35).round());
        let (mut size, mut ends) = (Vec2::ZERO, Vec::new());
        let placed = rows.iter().map(|row| {
            let top = size.y + margin + if size.y > 0.0 { (height * 0.15).round() } else { 0.0 };
            let cap = width_of(row).zip(column).map(|(width, column)| {
                Rect::new(Vec2::new(((column - width) * 0.5).floor(), top), Vec2::new(width, height))
            });
            size = size.max(Vec2::new(indent + row.text.x, top + row.text.y.max(height + margin)));
            ends.push(size.y);
            (cap, Vec2::new(indent, top))
        });
        let rows = placed.collect();
        // An even width, so that a prompt that is centred on a whole pixel starts on one.
        Self { rows, ends, margin, size: size.with_x((size.x * 0.5).ceil() * 2.0) }
    }
}

/// The first `share` of the way round a rounded rectangle, clockwise from the middle of its top.
pub fn outline(rect: Rect, radius: f32, share: f32) -> Vec<Vec2> {
    const STEPS: usize = 8;
    let Rect { min, max } = rect.grown(-radius);
    let centres = [Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min];
    let arcs = centres.into_iter().enumerate().flat_map(|(corner, centre)| {
        let turns = (0..=STEPS).map(move |step| corner as f32 - 1.0 + step as f32 / STEPS as f32);
        turns.map(move |turns| centre + Vec2::from_angle(turns * FRAC_PI_2) * radius)
    });
    let top = rect.point_at(Vec2::new(0.5, 0.0));
    let mut whole: Vec<_> = [top].into_iter().chain(arcs).chain([top]).collect();
    whole.dedup_by(|a, b| a.abs_diff_eq(*b, 0.01));
    let mut left = share * whole.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
    let rest = whole.windows(2).map_while(|pair| {
        let point = (left > 0.01).then(|| pair[0].move_towards(pair[1], left));
        left -= pair[0].distance(pair[1]);
        point
    });
    [top].into_iter().chain(rest).collect()
}
