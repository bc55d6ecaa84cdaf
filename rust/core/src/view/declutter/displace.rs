//! Looks for the nearest free spot for one marker.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;

use super::grid::{Grid, Spot};
use crate::geometry::Rect;
use crate::lanes::{LANES, Lanes};
use crate::marker::{DisplaceDirection, MarkerSet, OverlapMode, Style};
use crate::view::boundary::Boundary;
use crate::view::frame::Frame;
use crate::view::placements::{Places, Status};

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

/// Where a marker looks for a spot.
#[derive(Clone, Copy, PartialEq)]
pub enum Ways {
    All,
    Up,
    AlongEdge,
}

impl Ways {
    pub const COUNT: usize = 3;

    #[inline]
    pub fn of(style: &Style, is_clamped: bool) -> Self {
        match style.displace_direction {
            _ if is_clamped => Self::AlongEdge,
            DisplaceDirection::Any => Self::All,
            DisplaceDirection::Up => Self::Up,
        }
    }
}

/// One marker, as it competes for a spot.
pub struct Contender<'a> {
    pub index: u32,
    pub style: &'a Style,
    /// Where its pivot is with no shift.
    pub home: Vec2,
    extent: Rect,
    /// For a clamped marker: its boundary, and the point of the layer that this is measured from.
    edge: Option<(Boundary<'a>, Vec2)>,
    layer: Rect,
    ways: Ways,
}

impl<'a> Contender<'a> {
    /// `places` and `status` are those of its block.
    pub fn new(
        markers: &'a MarkerSet,
        frame: &'a Frame,
        index: usize,
        places: &Places,
        status: &Status,
    ) -> Self {
        let (style, lane) = (markers.style_of(index), index % LANES);
        let scale = places.scale.get(lane);
        let edge =
            || (Boundary::of(markers, index, scale, frame), frame.size * 0.5 + markers.screen_offset(index));
        let (home, extent, is_clamped) =
            (places.position.get(lane), Self::extent(markers, index, places), status.clamped.get(lane));
        let is_covered = |area: &Rect| area.gap(extent.moved(home)) < style.overlap_padding + NEW_SPOT_SLACK;
        let ways = match Ways::of(style, is_clamped) {
            // The HUD's own parts may leave no room above.
            Ways::Up if status.sunk.get(lane) || frame.keep_out.iter().any(is_covered) => Ways::All,
            ways => ways,
        };
        let layer = Rect::new(Vec2::ZERO, frame.size);
        Self { index: index as u32, style, home, extent, edge: is_clamped.then(edge), layer, ways }
    }

    /// Scaled, and at least a pixel each way: any number of empty rectangles would fit in one cell.
    #[inline]
    pub fn extent(markers: &MarkerSet, index: usize, places: &Places) -> Rect {
        let extent =
            markers.extent(index).scaled(markers.style_of(index).scale_2d * places.scale.get(index % LANES));
        Rect { max: extent.max.max(extent.min + 1.0), ..extent }
    }

    /// Where the pivot is once shifted. A clamped marker stays on the edge.
    #[inline]
    pub fn position(&self, shift: Vec2) -> Vec2 {
        match &self.edge {
            Some((boundary, origin)) if shift != Vec2::ZERO => {
                boundary.meet(self.home + shift - origin) + origin
            }
            _ => self.home + shift,
        }
    }

    #[inline]
    pub fn spot(&self, shift: Vec2) -> Spot {
        let rect = self.extent.moved(self.position(shift));
        let gathers = self.style.overlap_mode == OverlapMode::Cluster;
        Spot { rect, padding: self.style.overlap_padding, owner: Some(self.index), gathers, merged: 0 }
    }

    #[inline]
    pub fn blocker(&self, grid: &Grid, shift: Vec2, slack: f32) -> Option<Spot> {
        grid.blocker(self.spot(shift).rect, self.style.overlap_padding, slack, self.index).copied()
    }

    /// Whether a shift that it had before is still open to it.
    pub fn may_keep(&self, shift: Vec2) -> bool {
        self.style.overlap_mode == OverlapMode::Displace
            && self.position(shift).distance(self.home) <= self.style.max_displacement
            && (self.ways != Ways::Up || (shift.x == 0.0 && shift.y <= 0.0))
    }

    /// The shift to the best free spot within `reach`. Nearness to `previous` counts too, so that a marker
    /// that is nudged does not leap to the far side of its neighbour.
    pub fn search(&self, grid: &Grid, previous: Vec2, reach: f32) -> Option<Vec2> {
        let cost = |shift: &Vec2| shift.length() + shift.distance(previous) * 0.5;
        let ways = match self.ways {
            Ways::All => &DIRECTIONS[..],
            Ways::Up => &DIRECTIONS[..1],
            Ways::AlongEdge => &DIRECTIONS[2..4],
        };
        ways.iter().filter_map(|&way| self.slide(grid, way, reach)).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// Passes one blocker after another. On the edge, `way.x` says which way round to go.
    fn slide(&self, grid: &Grid, way: Vec2, reach: f32) -> Option<Vec2> {
        let mut shift = Vec2::ZERO;
        for _ in 0..MOST_BLOCKERS_PASSED {
            let position = self.position(shift);
            let (rect, padding) = (self.extent.moved(position), self.style.overlap_padding);
            let Some(blocker) = grid.blocker(rect, padding, NEW_SPOT_SLACK, self.index) else {
                return self.stays_in_layer(rect).then_some(shift);
            };
            let direction = self.way_round(position).map_or(way, |round| round * way.x);
            let gap = blocker.padding.max(padding) + NEW_SPOT_SLACK + 0.05;
            let (_, exit) = blocker.rect.swept_by(self.extent).grown(gap).crossing(position, direction);
            shift = self.position(position - self.home + direction * exit.max(0.5)) - self.home;
            if !shift.is_finite() || shift.length() > reach {
                break;
            }
        }
        None
    }

    /// Clockwise along the edge, for a marker that is on it.
    fn way_round(&self, position: Vec2) -> Option<Vec2> {
        let (boundary, origin) = self.edge.as_ref()?;
        let tangent = boundary.tangent(position - origin);
        Some(tangent * (position - origin).perp_dot(tangent).signum())
    }

    /// It may stick out of the layer as far as it already does, but no farther.
    fn stays_in_layer(&self, rect: Rect) -> bool {
        let room = self.layer.union(self.extent.moved(self.home));
        room.contains(rect.min) && room.contains(rect.max)
    }
}
