//! Looks for the nearest free spot for one marker.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;

use super::grid::{Grid, Spot};
use crate::geometry::Rect;
use crate::indicator::{Frame, Marker, OverlapMode, Placement, Style};
use crate::view::boundary::Edge;
use crate::view::place;

/// The extra gap that a new spot needs, so that a trembling camera changes no decision.
pub const NEW_SPOT_SLACK: f32 = 1.0;
/// A held spot is kept down to exactly the padding, whatever rounding says.
pub const HELD_SPOT_SLACK: f32 = -1e-3;
const MOST_BLOCKERS_PASSED: usize = 16;
/// Up comes first, and so wins ties: nameplates stack above a crowd and not over it.
const DIRECTIONS: [Vec2; 8] = [
    Vec2::NEG_Y,
    Vec2::Y,
    Vec2::X,
    Vec2::NEG_X,
    Vec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
    Vec2::new(-FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
    Vec2::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    Vec2::new(-FRAC_1_SQRT_2, FRAC_1_SQRT_2),
];

/// One marker, as it competes for a spot.
pub struct Contender<'a> {
    pub index: u32,
    pub style: &'a Style,
    pub marker: &'a Marker,
    pub placement: &'a Placement,
    pub frame: &'a Frame<'a>,
}

impl Contender<'_> {
    /// Where the pivot is once shifted. A clamped marker stays on the edge.
    #[inline]
    pub fn position(&self, shift: Vec2) -> Vec2 {
        let position = self.placement.position + shift;
        if shift == Vec2::ZERO || !self.placement.clamped {
            return position;
        }
        self.edge().meet(position - self.edge_origin()) + self.edge_origin()
    }

    #[inline]
    pub fn spot(&self, shift: Vec2) -> Spot {
        let rect = self.extent().moved(self.position(shift));
        let gathers = self.style.overlap_mode == OverlapMode::Cluster;
        Spot { rect, padding: self.style.overlap_padding, owner: Some(self.index), gathers }
    }

    #[inline]
    pub fn blocker(&self, grid: &Grid, shift: Vec2, slack: f32) -> Option<Spot> {
        grid.blocker(self.spot(shift).rect, self.style.overlap_padding, slack, self.index).copied()
    }

    /// The shift to the best free spot within `reach`. Nearness to `previous` counts too, so that a marker
    /// that is nudged does not leap to the far side of its neighbour.
    pub fn search(&self, grid: &Grid, previous: Vec2, reach: f32) -> Option<Vec2> {
        let cost = |shift: &Vec2| shift.length() + shift.distance(previous) * 0.5;
        let ways = if self.placement.clamped { &DIRECTIONS[2..4] } else { &DIRECTIONS[..] };
        ways.iter().filter_map(|&way| self.slide(grid, way, reach)).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// Passes one blocker after another. On the edge, `way.x` says which way round to go.
    fn slide(&self, grid: &Grid, way: Vec2, reach: f32) -> Option<Vec2> {
        let home = self.placement.position;
        let mut shift = Vec2::ZERO;
        for _ in 0..MOST_BLOCKERS_PASSED {
            let Some(blocker) = self.blocker(grid, shift, NEW_SPOT_SLACK) else {
                return self.stays_in_layer(shift).then_some(shift);
            };
            let position = self.position(shift);
            let direction = if self.placement.clamped { self.way_round(position) * way.x } else { way };
            let gap = blocker.padding.max(self.style.overlap_padding) + NEW_SPOT_SLACK + 0.05;
            let (_, exit) = blocker.rect.swept_by(self.extent()).grown(gap).crossing(position, direction);
            shift = self.position(position + direction * exit.max(0.5) - home) - home;
            if !shift.is_finite() || shift.length() > reach {
                break;
            }
        }
        None
    }

    /// Clockwise along the edge.
    fn way_round(&self, position: Vec2) -> Vec2 {
        let from_centre = position - self.edge_origin();
        let tangent = self.edge().tangent(from_centre);
        tangent * from_centre.perp_dot(tangent).signum()
    }

    /// It may stick out of the layer as far as it already does, but no farther.
    fn stays_in_layer(&self, shift: Vec2) -> bool {
        let room = Rect::new(Vec2::ZERO, self.frame.size).union(self.spot(Vec2::ZERO).rect);
        let rect = self.spot(shift).rect;
        room.contains(rect.min) && room.contains(rect.max)
    }

    /// At least a pixel each way: any number of empty rectangles would fit in one cell.
    #[inline]
    fn extent(&self) -> Rect {
        let extent = self.marker.extent.scaled(self.placement.scale);
        Rect { max: extent.max.max(extent.min + 1.0), ..extent }
    }

    fn edge(&self) -> Edge<'_> {
        place::edge_of(self.frame, self.marker, self.style, self.placement)
    }

    fn edge_origin(&self) -> Vec2 {
        self.frame.size * 0.5 + self.style.screen_offset + self.marker.screen_offset
    }
}
