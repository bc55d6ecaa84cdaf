//! Gives out spots: by priority, then to those that had one, then by nearness.

use super::claim::Claim;
use super::displace::Ways;
use super::grid::{Grid, Spot};
use super::locked::LockedSpots;
use super::placer::{LabelPlacer, Searches};
use crate::lanes::{Floats, LANES, Lanes, Mask, Vec2s, keep_lanes, split};
use crate::marker::{MarkerSet, TIP_STANDING};
use crate::sort::{Ranked, Sorter, highest_first, nearest_first};
use crate::view::frame::Frame;
use crate::view::placements::Placements;
use crate::view::style_lanes::StyleLanes;

#[derive(Default)]
pub struct Occupancy {
    /// Whether it is for the markers that drift, or for the others.
    is_for_drifters: bool,
    grid: Grid,
    /// By marker: the number of the spot that it last gave way to, or merged into.
    blockers: Vec<[u32; LANES]>,
    /// The rest is room to work in, kept so that a steady frame allocates nothing.
    ///
    /// The entrants, by priority. An index is a block, above the bits of those of its lanes that have the priority.
    queue: Vec<Ranked>,
    /// Some markers of one priority, by distance.
    shortlist: Vec<Ranked>,
    sorter: Sorter,
    searches: Vec<Searches>,
    locked_spots: LockedSpots,
}

impl Occupancy {
    pub fn for_drifters() -> Self {
        Self { is_for_drifters: true, ..Self::default() }
    }

    pub fn keep(&mut self, kept: &[u32]) {
        if !self.blockers.is_empty() {
            keep_lanes(&mut self.blockers, kept);
        }
    }

    pub fn place_all(
        &mut self,
        markers: &MarkerSet,
        frame: &Frame,
        placements: &mut Placements,
        claims: &mut Vec<Claim>,
    ) {
        if !self.is_for_drifters {
            self.locked_spots.find(markers, placements);
        }
        let Some(usual_size) = self.enter(markers, placements) else { return };
        let Self { grid, blockers, queue, shortlist, sorter, searches, locked_spots, .. } = self;
        claims.resize_with(markers.keys().len(), Claim::default);
        blockers.resize(markers.blocks().len(), [0; LANES]);
        sorter.sort(queue);
        grid.reset(frame.size, usual_size);
        searches.clear();
        searches.resize(grid.cell_count() * Ways::COUNT, Searches::default());
        for &rect in frame.keep_out {
            grid.insert(Spot { rect, ..Spot::VACANT }, None);
        }
        let mut placer = LabelPlacer { markers, frame, placements, claims, grid, blockers, searches };
        let mut style = StyleLanes::new(markers.styles());
        for peers in queue.chunk_by(|a, b| a.key == b.key) {
            let are_tips = markers.has_lock() && peers[0].key == highest_first(TIP_STANDING);
            if are_tips {
                locked_spots.reserve(placer.grid);
            }
            let peers = peers.iter().map(|peer| (peer.index as usize >> LANES, Mask::from_bits(peer.index)));
            // All that can keep their spots do so before any looks for another, so a search never evicts a peer.
            shortlist.clear();
            for (block, lanes) in peers.clone() {
                shortlist.extend(by_distance(
                    placer.placements,
                    block,
                    lanes & placer.placements.status[block].had_spot,
                ));
            }
            sorter.sort(shortlist);
            shortlist.iter().for_each(|entry| placer.keep_spot(entry.index as usize));
            shortlist.iter().for_each(|entry| placer.place_again(entry.index as usize));
            // Most of a crowd has no room whoever comes first. Those are dropped in storage order,
            // which the cache likes, and only the rest are sorted.
            shortlist.clear();
            for (block, lanes) in peers.clone() {
                let style = style.load(markers.styles(), markers.flags()[block].style);
                let hopeful =
                    placer.turn_away(block, lanes & !placer.placements.status[block].had_spot, style);
                shortlist.extend(by_distance(placer.placements, block, hopeful));
            }
            sorter.sort(shortlist);
            shortlist.iter().for_each(|entry| placer.place(entry.index as usize));
            if are_tips {
                locked_spots.release(placer.grid);
                peers.for_each(|(block, lanes)| placer.place_the_rest(block, lanes));
            }
        }
        for (leader, merged) in grid
            .spots
            .iter()
            .filter(|spot| spot.merged > 0)
            .filter_map(|spot| Some((spot.owner? as usize, spot.merged)))
        {
            let (block, lane) = split(leader);
            claims[leader].merged = merged;
            placements.status[block].has_merged.set(lane, true);
        }
    }

    /// No entrant is wanted again until it has a spot. Returns their mean size, if there are any.
    fn enter(&mut self, markers: &MarkerSet, placements: &mut Placements) -> Option<f32> {
        self.queue.clear();
        let (mut style, mut sizes, mut count) =
            (StyleLanes::new(markers.styles()), Floats::ZERO, Floats::ZERO);
        for (block, status) in placements.status.iter_mut().enumerate() {
            let mut entering = status.wanted & status.managed;
            if !entering.any() {
                continue;
            }
            let style = style.load(markers.styles(), markers.flags()[block].style);
            entering &= if self.is_for_drifters { style.drifts } else { !style.drifts };
            status.wanted &= !entering;
            let extent = markers.blocks()[block].extent;
            let size =
                (extent.max - extent.min) * style.scale_2d * Vec2s::both(placements.places[block].scale);
            (sizes, count) = (sizes + entering.keep(size.x + size.y), count + entering.keep(Floats::ONE));
            let priorities = markers.standings(block);
            while let Some(priority) = entering.lanes().next().map(|lane| priorities[lane]) {
                let peers = entering & Mask::gather(|lane| priorities[lane] == priority);
                self.queue.push(Ranked {
                    key: highest_first(priority),
                    index: (block as u32) << LANES | peers.bits(),
                });
                entering &= !peers;
            }
        }
        (!self.queue.is_empty()).then(|| sizes.reduce_add() * 0.5 / count.reduce_add())
    }
}

#[inline]
fn by_distance(placements: &Placements, block: usize, lanes: Mask) -> impl Iterator<Item = Ranked> {
    let distance = move |lane| placements.places[block].distance.get(lane);
    lanes
        .lanes()
        .map(move |lane| Ranked { key: nearest_first(distance(lane)), index: (block * LANES + lane) as u32 })
}
