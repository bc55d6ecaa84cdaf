//! Gives out spots: by priority, then to those that had one, then by nearness.

use glam::Vec2;

use super::claim::Claim;
use super::displace::{Contender, HELD_SPOT_SLACK, NEW_SPOT_SLACK};
use super::grid::{Grid, Spot};
use crate::geometry::Rect;
use crate::lanes::{Floats, LANES, Lanes, Mask, Rects, Vec2s, split};
use crate::marker::{MarkerSet, OverlapMode};
use crate::sort::{Ranked, Sorter, highest_first, nearest_first};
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

/// The searches that failed from one cell in this update, and the last of them.
#[derive(Clone, Copy, Default)]
struct Failures {
    count: u32,
    size: Vec2,
    reach: f32,
}

/// A marker that wants a spot, with all that most need in order to be turned away.
#[derive(Clone, Copy)]
struct Entrant {
    rect: Rect,
    index: u32,
    style: u32,
    distance: f32,
    was_seated: bool,
    is_clamped: bool,
}

/// Room to work in, kept so that a steady frame allocates nothing.
#[derive(Default)]
pub struct Seating {
    entrants: Vec<Entrant>,
    /// Every entrant, by priority.
    queue: Vec<Ranked>,
    /// Some of those of one priority, by distance.
    shortlist: Vec<Ranked>,
    sorter: Sorter,
    grid: Grid,
    /// Two for each cell, since clamped markers search elsewhere than free ones.
    failures: Vec<Failures>,
}

impl Seating {
    pub fn seat_all(
        &mut self,
        markers: &MarkerSet,
        frame: &Frame,
        placements: &mut Placements,
        claims: &mut Vec<Claim>,
    ) {
        let total_size = self.enter(markers, placements);
        let Self { entrants, queue, shortlist, sorter, grid, failures } = self;
        if queue.is_empty() {
            return;
        }
        claims.resize_with(markers.keys().len(), Claim::default);
        sorter.sort(queue);
        grid.reset(frame.size, total_size / queue.len() as f32);
        failures.clear();
        failures.resize(grid.cell_count() * 2, Failures::default());
        for &rect in frame.keep_out {
            grid.insert(Spot { rect, padding: 0.0, owner: None, gathers: false });
        }
        let mut usher = Usher { markers, frame, placements, claims, grid, failures };
        for peers in queue.chunk_by(|a, b| a.key == b.key) {
            let peers = peers.iter().map(|peer| (peer.index, &entrants[peer.index as usize]));
            let by_distance =
                |(index, entrant): (u32, &Entrant)| Ranked { key: nearest_first(entrant.distance), index };
            // All that can keep their spots do so before any looks for another, so a search never evicts a peer.
            shortlist.clear();
            shortlist.extend(peers.clone().filter(|(_, entrant)| entrant.was_seated).map(by_distance));
            sorter.sort(shortlist);
            let incumbents = shortlist.iter().map(|entry| &entrants[entry.index as usize]);
            incumbents.clone().for_each(|entrant| usher.keep_spot(entrant));
            incumbents.for_each(|entrant| usher.reseat(entrant));
            // Most of a crowd has no room whoever comes first. Those are dropped in storage order,
            // which the cache likes, and only the rest are sorted.
            shortlist.clear();
            let hopefuls =
                peers.filter(|(_, entrant)| !entrant.was_seated && usher.find_spot(entrant).is_some());
            shortlist.extend(hopefuls.map(by_distance));
            sorter.sort(shortlist);
            shortlist.iter().for_each(|entry| usher.seat(&entrants[entry.index as usize]));
        }
    }

    /// No entrant is wanted again until it has a spot. Returns the sum of their sizes.
    fn enter(&mut self, markers: &MarkerSet, placements: &mut Placements) -> f32 {
        self.entrants.clear();
        self.queue.clear();
        let (mut style, mut total_size) = (StyleLanes::new(markers.styles()), Floats::ZERO);
        for (block, status) in placements.status.iter_mut().enumerate() {
            let entering = status.wanted & status.managed;
            if !entering.any() {
                continue;
            }
            let (places, slots) = (&placements.places[block], markers.flags()[block].style);
            let scale = style.load(markers.styles(), slots).scale_2d * Vec2s::both(places.scale);
            let Rects { min, max } = markers.blocks()[block].extent.scaled(scale);
            total_size += entering.keep((max.x - min.x) + (max.y - min.y));
            // At least a pixel each way: any number of empty rectangles would fit in one cell.
            let rects =
                Rects { min, max: max.max(min + Vec2s::both(Floats::ONE)) }.moved(places.position).unpack();
            for lane in entering.lanes() {
                let index = block * LANES + lane;
                let key = highest_first(markers.priority(index));
                self.queue.push(Ranked { key, index: self.entrants.len() as u32 });
                self.entrants.push(Entrant {
                    rect: rects[lane],
                    index: index as u32,
                    style: slots[lane],
                    distance: places.distance.get(lane),
                    was_seated: status.seated.get(lane),
                    is_clamped: status.clamped.get(lane),
                });
            }
            (status.wanted, status.seated) = (status.wanted & !entering, Mask::NONE);
        }
        total_size.reduce_add() * 0.5
    }
}

struct Usher<'a> {
    markers: &'a MarkerSet,
    frame: &'a Frame<'a>,
    placements: &'a mut Placements,
    claims: &'a mut [Claim],
    grid: &'a mut Grid,
    failures: &'a mut [Failures],
}

impl<'a> Usher<'a> {
    fn keep_spot(&mut self, entrant: &Entrant) {
        let (contender, shift) = (self.contender(entrant), self.claims[entrant.index as usize].shift);
        let is_allowed = shift == Vec2::ZERO
            || (contender.style.overlap_mode == OverlapMode::Displace
                && contender.position(shift).distance(contender.home) <= contender.style.max_displacement);
        if is_allowed && contender.blocker(self.grid, shift, HELD_SPOT_SLACK).is_none() {
            self.take_spot(&contender, shift);
        }
    }

    /// Finds a new spot for a marker that lost its own, and a better one for one that is displaced.
    fn reseat(&mut self, entrant: &Entrant) {
        let Claim { shift, spot, .. } = self.claims[entrant.index as usize];
        if !self.placements.is(entrant.index as usize, |status| status.seated) {
            self.seat(entrant);
        } else if shift != Vec2::ZERO {
            let (contender, reach) = (self.contender(entrant), (shift.length() - WORTHWHILE_MOVE).max(0.0));
            if let Some(found) = contender.search(self.grid, shift, reach) {
                self.grid.vacate(spot);
                self.take_spot(&contender, found);
            }
        }
    }

    fn seat(&mut self, entrant: &Entrant) {
        if let Some(shift) = self.find_spot(entrant) {
            self.take_spot(&self.contender(entrant), shift);
        }
    }

    /// The shift to a free spot. A marker that finds none stays hidden, or is merged.
    #[inline(always)]
    fn find_spot(&mut self, entrant: &Entrant) -> Option<Vec2> {
        let (style, &Entrant { rect, index, .. }) = (&self.markers.styles()[entrant.style as usize], entrant);
        let padding = style.overlap_padding;
        // In a crowd, what was in the way last time nearly always still is, which saves a search.
        let former = self.former_blocker(index);
        let Some(blocker) = former
            .filter(|spot| spot.crowds(rect, padding, NEW_SPOT_SLACK))
            .or_else(|| self.grid.blocker(rect, padding, NEW_SPOT_SLACK, index))
        else {
            return Some(Vec2::ZERO);
        };
        let mut owner = blocker.owner;
        match style.overlap_mode {
            OverlapMode::Displace => {
                if let Some(shift) = self.search(entrant, rect.size() + padding, style.max_displacement) {
                    return Some(shift);
                }
            }
            OverlapMode::Cluster => {
                // A count beside a nameplate or a tip would be read as part of it.
                let cluster = former
                    .filter(|spot| spot.gathers && spot.crowds(rect, padding, CLUSTER_LOYALTY))
                    .or_else(|| self.grid.find(rect, padding, NEW_SPOT_SLACK, |spot| spot.gathers));
                if let Some(leader) = cluster.and_then(|spot| spot.owner) {
                    owner = Some(leader);
                    self.merge_into(leader as usize);
                }
            }
            OverlapMode::Hide | OverlapMode::Allow => {}
        }
        self.claims[index as usize].blocker = owner;
        None
    }

    #[inline]
    fn search(&mut self, entrant: &Entrant, size: Vec2, reach: f32) -> Option<Vec2> {
        let cell = self.grid.cell_at(entrant.rect.centre()) * 2 + usize::from(entrant.is_clamped);
        let failures = self.failures[cell];
        if failures.count >= SEARCHES_PER_CELL
            && size.cmpge(failures.size * 0.9).all()
            && reach <= failures.reach
        {
            return None;
        }
        let found =
            self.contender(entrant).search(self.grid, self.claims[entrant.index as usize].shift, reach);
        if found.is_none() {
            self.failures[cell] = Failures { count: failures.count + 1, size, reach };
        }
        found
    }

    /// The spot that is now held by the marker that this one last gave way to.
    #[inline]
    fn former_blocker(&self, index: u32) -> Option<&Spot> {
        let blocker = self.claims[index as usize].blocker?;
        let spot = self.grid.spots.get(self.claims.get(blocker as usize)?.spot as usize)?;
        (spot.owner == Some(blocker)).then_some(spot)
    }

    #[inline]
    fn merge_into(&mut self, leader: usize) {
        let (has_merged, claim) =
            (&mut self.placements.status[leader / LANES].has_merged, &mut self.claims[leader]);
        claim.merged = if has_merged.get(leader % LANES) { claim.merged + 1 } else { 1 };
        has_merged.set(leader % LANES, true);
    }

    fn take_spot(&mut self, contender: &Contender, shift: Vec2) {
        let claim = &mut self.claims[contender.index as usize];
        (claim.spot, claim.shift) = (self.grid.insert(contender.spot(shift)), shift);
        let (block, lane) = split(contender.index as usize);
        let status = &mut self.placements.status[block];
        for mask in [&mut status.wanted, &mut status.seated, &mut status.has_claim] {
            mask.set(lane, true);
        }
    }

    fn contender(&self, entrant: &Entrant) -> Contender<'a> {
        let (index, Placements { places, status, .. }) = (entrant.index as usize, &*self.placements);
        Contender::new(self.markers, self.frame, index, &places[index / LANES], &status[index / LANES])
    }
}
