//! Keeps prompts off a locked enemy's reticle and plate, if they have anywhere else to go.
//!
//! Nothing else makes way for the reticle, since a far enemy's own plate would have to.

use super::displace::Contender;
use super::grid::{Grid, Spot};
use crate::geometry::Rect;
use crate::lanes::{LANES, Lanes};
use crate::marker::MarkerSet;
use crate::view::placements::Placements;

/// Each with its number in the grid, while it is reserved.
#[derive(Default)]
pub struct LockedSpots(Vec<(Rect, u32)>);

impl LockedSpots {
    /// For before any marker is displaced or turned away.
    pub fn find(&mut self, markers: &MarkerSet, placements: &Placements) {
        self.0.clear();
        if !markers.has_lock() {
            return;
        }
        for (block, (status, places)) in placements.status.iter().zip(&placements.places).enumerate() {
            let flags = &markers.flags()[block];
            let (reticles, plates) = (flags.tip & !status.managed, !flags.tip & status.managed);
            for lane in (flags.locked & status.wanted & (reticles | plates)).lanes() {
                let index = block * LANES + lane;
                if !markers.style_of(index).drifts() {
                    self.0.push((
                        Contender::extent(markers, index, places).moved(places.position.get(lane)),
                        0,
                    ));
                }
            }
        }
    }

    pub fn reserve(&mut self, grid: &mut Grid) {
        for (rect, number) in &mut self.0 {
            *number = grid.insert(Spot { rect: *rect, ..Spot::VACANT }, None);
        }
    }

    pub fn release(&self, grid: &mut Grid) {
        for &(_, number) in &self.0 {
            grid.spots[number as usize] = Spot::VACANT;
        }
    }
}
