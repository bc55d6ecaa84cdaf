//! Decides which markers get a spot, and how many are shown.

mod claim;
mod displace;
mod grid;
mod limit;
mod locked;
mod occupancy;
mod placer;

use claim::Claim;
use occupancy::Occupancy;

use super::frame::Frame;
use super::placements::Placements;
use crate::lanes::keep_items;
use crate::marker::{MarkerSet, Style};
use crate::sort::Ranked;

pub struct Declutter {
    /// By marker. Empty until one has its overlap managed.
    claims: Vec<Claim>,
    occupancy: Occupancy,
    /// Damage numbers make way for each other. They would sweep away every plate that they passed.
    drifters: Occupancy,
    finalists: Vec<(u32, Ranked)>,
}

impl Default for Declutter {
    fn default() -> Self {
        let (claims, occupancy, finalists) = Default::default();
        Self { claims, occupancy, drifters: Occupancy::for_drifters(), finalists }
    }
}

impl Declutter {
    pub fn resolve(&mut self, markers: &MarkerSet, frame: &Frame, placements: &mut Placements) {
        self.occupancy.place_all(markers, frame, placements, &mut self.claims);
        if markers.styles().iter().any(Style::drifts) {
            self.drifters.place_all(markers, frame, placements, &mut self.claims);
        }
        // After placing, so that markers hidden there do not use up the count.
        if frame.max_shown > 0 {
            limit::keep_the_best(markers, frame.max_shown, placements, &mut self.finalists);
        }
        if !self.claims.is_empty() {
            claim::glide(markers, frame, placements, &mut self.claims);
        }
    }

    pub fn keep(&mut self, kept: &[u32]) {
        keep_items(&mut self.claims, kept);
        self.occupancy.keep(kept);
        self.drifters.keep(kept);
    }

    /// For a marker that others have merged into.
    pub fn merged(&self, index: usize) -> u32 {
        self.claims[index].merged
    }
}
