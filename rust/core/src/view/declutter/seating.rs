//! Decides which markers get a spot, and how many are shown.

use glam::Vec2;

use super::displace::{Contender, HELD_SPOT_SLACK, NEW_SPOT_SLACK};
use super::grid::{Grid, Spot};
use crate::indicator::{Field, Frame, Marker, OverlapMode, Placement};
use crate::marker::state::Claim;
use crate::sort::{Ranked, highest_first, nearest_first};

/// After this many fruitless searches from one cell, markers no smaller give up without one.
/// That keeps a pile on one pixel linear.
const SEARCHES_PER_CELL: u32 = 2;
/// A displaced marker trades its spot only for one that is this much nearer home, in pixels.
const WORTHWHILE_MOVE: f32 = 8.0;
/// A merged marker stays with its cluster while it is within this many pixels of crowding it.
const CLUSTER_LOYALTY: f32 = 4.0;
/// For `max_shown`, a marker that is already shown counts as this much of its distance.
const INCUMBENT_DISTANCE: f32 = 0.98;

/// The searches that failed from one cell in this update, and the last of them.
#[derive(Clone, Copy, Default)]
struct Failures {
    count: u32,
    size: Vec2,
    reach: f32,
}

#[derive(Default)]
pub struct Overlap {
    /// Every contender, by priority.
    queue: Vec<Ranked>,
    /// Some of those of one priority, by distance.
    shortlist: Vec<Ranked>,
    /// For `max_shown`: a priority and a distance key, with the index.
    finalists: Vec<(u32, Ranked)>,
    total_size: f32,
    grid: Grid,
    /// Two for each cell, since clamped markers search elsewhere than free ones.
    failures: Vec<Failures>,
}

impl Overlap {
    pub fn begin(&mut self) {
        self.queue.clear();
        self.total_size = 0.0;
    }

    #[inline]
    pub(crate) fn enter(&mut self, index: usize, marker: &Marker, placement: &Placement) {
        self.queue.push(Ranked { key: highest_first(marker.priority), index: index as u32 });
        self.total_size += (marker.extent.size() * placement.scale).element_sum() * 0.5;
    }

    fn search(&mut self, contender: &Contender, previous: Vec2) -> Option<Vec2> {
        let (rect, reach) = (contender.spot(Vec2::ZERO).rect, contender.style.max_displacement);
        let size = rect.size() + contender.style.overlap_padding;
        let failures = &mut self.failures
            [self.grid.cell_at(rect.centre()) * 2 + usize::from(contender.placement.clamped)];
        if failures.count >= SEARCHES_PER_CELL
            && size.cmpge(failures.size * 0.9).all()
            && reach <= failures.reach
        {
            return None;
        }
        let found = contender.search(&self.grid, previous, reach);
        if found.is_none() {
            *failures = Failures { count: failures.count + 1, size, reach };
        }
        found
    }
}

impl<T> Field<T> {
    pub(crate) fn resolve_overlap(&mut self, frame: &Frame) {
        let mut overlap = std::mem::take(&mut self.overlap);
        let mut queue = std::mem::take(&mut overlap.queue);
        if !queue.is_empty() {
            self.sorter.sort(&mut queue);
            overlap.grid.reset(frame.size, overlap.total_size / queue.len() as f32);
            overlap.failures.clear();
            overlap.failures.resize(overlap.grid.cell_count() * 2, Failures::default());
            for &rect in frame.keep_out {
                overlap.grid.insert(Spot { rect, padding: 0.0, owner: None, gathers: false });
            }
            for peers in queue.chunk_by(|a, b| a.key == b.key) {
                self.seat_peers(peers, &mut overlap, frame);
            }
        }
        if frame.max_shown > 0 {
            self.keep_the_best(frame.max_shown, &mut overlap.finalists);
        }
        self.overlap = Overlap { queue, ..overlap };
    }

    /// Seats the markers of one priority: those already placed and then the rest, each nearest
    /// first. All that can keep their spots do so before any looks for another, so a search never
    /// evicts a peer.
    fn seat_peers(&mut self, peers: &[Ranked], overlap: &mut Overlap, frame: &Frame) {
        let mut shortlist = std::mem::take(&mut overlap.shortlist);
        self.shortlist(peers, &mut shortlist, |field, index| {
            field.placements[index as usize].has_claim && field.claims[index as usize].placed
        });
        for entry in &shortlist {
            self.keep_spot(entry.index, &mut overlap.grid, frame);
        }
        for entry in &shortlist {
            if self.claims[entry.index as usize].placed {
                self.improve_spot(entry.index, &mut overlap.grid, frame);
            } else {
                self.seat(entry.index, overlap, frame);
            }
        }
        // Most of a crowd has no room whoever comes first. Those are dropped in storage order,
        // which the cache likes, and only the rest are sorted.
        self.shortlist(peers, &mut shortlist, |field, index| {
            let placement = &field.placements[index as usize];
            let is_seated = placement.has_claim && field.claims[index as usize].placed;
            placement.wanted && !is_seated && field.find_spot(index, overlap, frame).is_some()
        });
        for entry in &shortlist {
            self.seat(entry.index, overlap, frame);
        }
        overlap.shortlist = shortlist;
    }

    fn shortlist(
        &mut self,
        peers: &[Ranked],
        list: &mut Vec<Ranked>,
        mut admits: impl FnMut(&mut Self, u32) -> bool,
    ) {
        list.clear();
        for &Ranked { index, .. } in peers {
            if admits(self, index) {
                list.push(Ranked { key: nearest_first(self.placements[index as usize].distance), index });
            }
        }
        self.sorter.sort(list);
    }

    fn keep_spot(&mut self, index: u32, grid: &mut Grid, frame: &Frame) {
        let (contender, shift) = (self.contender(index, frame), self.claims[index as usize].shift);
        let allowed = match contender.style.overlap_mode {
            OverlapMode::Displace => {
                contender.position(shift).distance(contender.placement.position)
                    <= contender.style.max_displacement
            }
            _ => shift == Vec2::ZERO,
        };
        if allowed && contender.blocker(grid, shift, HELD_SPOT_SLACK).is_none() {
            self.take_spot(index, shift, grid, frame);
        } else {
            self.claims[index as usize].placed = false;
        }
    }

    fn improve_spot(&mut self, index: u32, grid: &mut Grid, frame: &Frame) {
        let Claim { shift, spot, .. } = self.claims[index as usize];
        if shift == Vec2::ZERO {
            return;
        }
        let reach = (shift.length() - WORTHWHILE_MOVE).max(0.0);
        if let Some(found) = self.contender(index, frame).search(grid, shift, reach) {
            grid.vacate(spot);
            self.take_spot(index, found, grid, frame);
        }
    }

    fn seat(&mut self, index: u32, overlap: &mut Overlap, frame: &Frame) {
        if let Some(shift) = self.find_spot(index, overlap, frame) {
            self.take_spot(index, shift, &mut overlap.grid, frame);
        }
    }

    /// The shift to a free spot. A marker that finds none is hidden, or merged.
    #[inline]
    fn find_spot(&mut self, index: u32, overlap: &mut Overlap, frame: &Frame) -> Option<Vec2> {
        let contender = self.contender(index, frame);
        let Spot { rect, padding, .. } = contender.spot(Vec2::ZERO);
        // In a crowd, what was in the way last time nearly always still is, which saves a search.
        let former = self.former_blocker(index, &overlap.grid);
        let Some(blocker) = former
            .filter(|spot| spot.crowds(rect, padding, NEW_SPOT_SLACK))
            .or_else(|| overlap.grid.blocker(rect, padding, NEW_SPOT_SLACK, index))
        else {
            return Some(Vec2::ZERO);
        };
        let mut owner = blocker.owner;
        match contender.style.overlap_mode {
            OverlapMode::Displace => {
                if let Some(shift) = overlap.search(&contender, self.claims[index as usize].shift) {
                    return Some(shift);
                }
            }
            OverlapMode::Cluster => {
                // A count beside a nameplate or a tip would be read as part of it.
                let cluster = former
                    .filter(|spot| spot.gathers && spot.crowds(rect, padding, CLUSTER_LOYALTY))
                    .or_else(|| overlap.grid.find(rect, padding, NEW_SPOT_SLACK, |spot| spot.gathers));
                if let Some(leader) = cluster.and_then(|spot| spot.owner) {
                    owner = Some(leader);
                    self.placements[leader as usize].merged += 1;
                }
            }
            OverlapMode::Hide | OverlapMode::Allow => {}
        }
        self.claims[index as usize].blocker = owner;
        self.placements[index as usize].wanted = false;
        None
    }

    /// The spot that is now held by the marker that this one last gave way to.
    #[inline]
    fn former_blocker<'a>(&self, index: u32, grid: &'a Grid) -> Option<&'a Spot> {
        let blocker = self.claims[index as usize].blocker?;
        let spot = grid.spots.get(self.claims.get(blocker as usize)?.spot as usize)?;
        (spot.owner == Some(blocker)).then_some(spot)
    }

    fn take_spot(&mut self, index: u32, shift: Vec2, grid: &mut Grid, frame: &Frame) {
        let spot = grid.insert(self.contender(index, frame).spot(shift));
        let claim = &mut self.claims[index as usize];
        (claim.spot, claim.shift, claim.placed) = (spot, shift, true);
        self.placements[index as usize].has_claim = true;
    }

    #[inline]
    pub(crate) fn contender<'a>(&'a self, index: u32, frame: &'a Frame) -> Contender<'a> {
        let (marker, placement) = (&self.markers[index as usize], &self.placements[index as usize]);
        Contender { index, style: &self.styles[marker.style as usize], marker, placement, frame }
    }

    /// Comes after overlap, so that markers hidden there do not use up the count.
    fn keep_the_best(&mut self, count: usize, queue: &mut Vec<(u32, Ranked)>) {
        queue.clear();
        for (index, (marker, placement)) in self.markers.iter().zip(&self.placements).enumerate() {
            if placement.wanted {
                let distance = placement.distance * if placement.shown { INCUMBENT_DISTANCE } else { 1.0 };
                queue.push((
                    highest_first(marker.priority),
                    Ranked { key: nearest_first(distance), index: index as u32 },
                ));
            }
        }
        if queue.len() > count {
            queue.select_nth_unstable(count);
            for (_, entry) in &queue[count..] {
                self.placements[entry.index as usize].wanted = false;
            }
        }
    }
}
