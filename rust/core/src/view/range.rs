//! Which markers are too far away to be worth reading.

use glam::Vec3A;

use super::placements::Placements;
use super::style_lanes::StyleLanes;
use crate::lanes::{LANES, Mask, Vec3s};
use crate::marker::MarkerSet;

/// A word for each 32 markers, with a bit set for each that is not drawn, and was beyond its `max_distance` when last read.
pub fn out_of_range(markers: &MarkerSet, placements: &Placements, from: Vec3A) -> Vec<u32> {
    const BLOCKS_IN_A_WORD: usize = u32::BITS as usize / LANES;
    let mut words = vec![0; markers.blocks().len().div_ceil(BLOCKS_IN_A_WORD)];
    if markers.styles().iter().all(|style| style.max_distance == 0.0) {
        return words;
    }
    let (from, mut style) = (Vec3s::splat(from.into()), StyleLanes::new(markers.styles()));
    for (number, (block, flags)) in markers.blocks().iter().zip(markers.flags()).enumerate() {
        let limit = style.load(markers.styles(), flags.style).max_distance;
        let drawn = placements.status.get(number).map_or(Mask::NONE, |status| status.drawn);
        let is_far = Mask::of((block.origin - from).length().simd_gt(limit)) & !drawn;
        words[number / BLOCKS_IN_A_WORD] |= is_far.bits() << (number % BLOCKS_IN_A_WORD * LANES);
    }
    words
}
