//! Finds each marker its spot, or turns it away.

use glam::Vec2;

use super::claim::Claim;
use super::displace::{Contender, HELD_SPOT_SLACK, NEW_SPOT_SLACK, Ways};
use super::grid::{Grid, Spot};
use crate::geometry::Rect;
use crate::lanes::{Floats, LANES, Lanes, Mask, Rects, Vec2s, split};
use crate::marker::{MarkerSet, OverlapMode, Style};
use crate::view::frame::Frame;
use crate::view::placements::Placements;
use crate::view::style_lanes::StyleLanes;

/// After this many fruitless searches from one cell, markers no smaller give up without one.
/// That keeps a pile on one pixel linear.
const SEARCHES_PER_CELL: u32 = 2;
/// A displaced marker trades its spot only for one that is this much nearer home, in pixels.
const WORTHWHILE_MOVE: f32 = 8.0;
/// A merged marker stays with its cluster while it is within this many pixels of crowding it.
const CLUSTER_LOYALTY: f32 = 4.0;

/// The searches from one cell in this update.
#[derive(Clone, Copy, Default)]
pub struct Searches {
    failures: u32,
    /// Of the last that failed.
    size: Vec2,
    reach: f32,
    has_found_room: bool,
}

/// While it works, a marker is `wanted` once it has a spot, and `had_spot` if it had one in the last update.
pub struct LabelPlacer<'a> {
    pub markers: &'a MarkerSet,
    pub frame: &'a Frame<'a>,
    pub placements: &'a mut Placements,
    pub claims: &'a mut [Claim],
    pub grid: &'a mut Grid,
    pub blockers: &'a mut [[u32; LANES]],
    /// For each cell, one for each of the [`Ways`].
    pub searches: &'a mut [Searches],
}

impl<'a> LabelPlacer<'a> {
    pub fn keep_spot(&mut self, index: usize) {
        let (contender, shift) = (self.contender(index), self.claims[index].shift);
        let is_allowed = shift == Vec2::ZERO || contender.may_keep(shift);
        if is_allowed && contender.blocker(self.grid, shift, HELD_SPOT_SLACK).is_none() {
            self.take_spot(&contender, shift);
        }
    }

    /// Finds a new spot for a marker that lost its own, and a better one for one that is displaced.
    pub fn place_again(&mut self, index: usize) {
        let shift = self.claims[index].shift;
        if !self.placements.is(index, |status| status.wanted) {
            self.place(index);
        } else if shift != Vec2::ZERO {
            let (contender, reach) = (self.contender(index), (shift.length() - WORTHWHILE_MOVE).max(0.0));
            if let Some(found) = contender.search(self.grid, shift, reach) {
                self.take_spot(&contender, found);
            }
        }
    }

    pub fn place(&mut self, index: usize) {
        let (block, lane) = split(index);
        let (places, style) = (&self.placements.places[block], self.markers.style_of(index));
        let rect = Contender::extent(self.markers, index, places).moved(places.position.get(lane));
        if let Some(shift) = self.find_spot(index, rect, style, false) {
            self.take_spot(&self.contender(index), shift);
        }
    }

    /// Another try for those of a block's `lanes` that have found no spot, once room has been made.
    pub fn place_the_rest(&mut self, block: usize, lanes: Mask) {
        for lane in (lanes & !self.placements.status[block].wanted).lanes() {
            self.place(block * LANES + lane);
        }
    }

    /// Hides or merges those of a block's `lanes` that have no room as things stand, and returns the rest.
    #[inline(always)]
    pub fn turn_away(&mut self, block: usize, lanes: Mask, style: &StyleLanes) -> Mask {
        let places = &self.placements.places[block];
        let Rects { min, max } =
            self.markers.blocks()[block].extent.scaled(style.scale_2d * Vec2s::both(places.scale));
        let rects = Rects { min, max: max.max(min + Vec2s::both(Floats::ONE)) }.moved(places.position);
        // In a crowd, what was in the way last time nearly always still is, which saves a search.
        let former = Rects::pack(self.blockers[block].map(|number| self.spot(number).rect));
        let is_blocked = Mask::of(rects.gap(former).simd_lt(style.overlap_padding + NEW_SPOT_SLACK));
        let mut hopeful = Mask::NONE;
        for lane in (lanes & !(is_blocked & style.only_hides)).lanes() {
            let index = block * LANES + lane;
            hopeful.set(
                lane,
                self.find_spot(index, rects.get(lane), self.markers.style_of(index), true).is_some(),
            );
        }
        hopeful
    }

    /// The shift to a free spot. A marker that finds none stays hidden, or is merged.
    /// For a `trial`, any shift means only that there may be room.
    #[inline(always)]
    fn find_spot(&mut self, index: usize, rect: Rect, style: &Style, is_trial: bool) -> Option<Vec2> {
        let (former, padding) = (self.blockers[index / LANES][index % LANES], style.overlap_padding);
        let Some(mut blocker) = Some(former)
            .filter(|&former| self.spot(former).crowds(rect, padding, NEW_SPOT_SLACK))
            .or_else(|| self.grid.find(rect, padding, NEW_SPOT_SLACK, |_| true))
        else {
            return Some(Vec2::ZERO);
        };
        let mut shift = None;
        if style.overlap_mode == OverlapMode::Displace {
            shift = self.search(index, rect, style, is_trial);
        } else if style.overlap_mode == OverlapMode::Cluster {
            // A count beside a nameplate or a tip would be read as part of it.
            let cluster = Some(former)
                .filter(|&former| {
                    self.spot(former).gathers && self.spot(former).crowds(rect, padding, CLUSTER_LOYALTY)
                })
                .or(Some(blocker).filter(|&blocker| self.spot(blocker).gathers))
                .or_else(|| self.grid.find(rect, padding, NEW_SPOT_SLACK, |spot| spot.gathers));
            if let Some(cluster) = cluster {
                self.grid.spots[cluster as usize].merged += 1;
                blocker = cluster;
            }
        }
        self.blockers[index / LANES][index % LANES] = blocker;
        shift
    }

    #[inline]
    fn search(&mut self, index: usize, rect: Rect, style: &Style, is_trial: bool) -> Option<Vec2> {
        let ways = Ways::of(style, self.placements.is(index, |status| status.clamped));
        let cell = self.grid.cell_at(rect.centre()) * Ways::COUNT + ways as usize;
        let (before, size, reach) =
            (self.searches[cell], rect.size() + style.overlap_padding, style.max_displacement);
        if before.failures >= SEARCHES_PER_CELL
            && size.cmpge(before.size * 0.9).all()
            && reach <= before.reach
        {
            return None;
        }
        if is_trial && before.has_found_room {
            return Some(Vec2::ZERO);
        }
        let found = self.contender(index).search(self.grid, self.claims[index].shift, reach);
        self.searches[cell] = match found {
            Some(_) => Searches { has_found_room: true, ..before },
            None => Searches { failures: before.failures + 1, size, reach, has_found_room: false },
        };
        found
    }

    #[inline]
    fn spot(&self, number: u32) -> &Spot {
        self.grid.spots.get(number as usize).unwrap_or(&Spot::VACANT)
    }

    fn take_spot(&mut self, contender: &Contender, shift: Vec2) {
        let (claim, (block, lane)) =
            (&mut self.claims[contender.index as usize], split(contender.index as usize));
        let status = &mut self.placements.status[block];
        let number = status.had_spot.get(lane).then_some(claim.spot);
        (claim.spot, claim.shift) = (self.grid.insert(contender.spot(shift), number), shift);
        status.wanted.set(lane, true);
        status.has_claim.set(lane, true);
    }

    fn contender(&self, index: usize) -> Contender<'a> {
        let Placements { places, status, .. } = &*self.placements;
        Contender::new(self.markers, self.frame, index, &places[index / LANES], &status[index / LANES])
    }
}
