//! The layer's `max_shown`.

use crate::lanes::{LANES, Lanes, split};
use crate::marker::MarkerSet;
use crate::sort::{Ranked, highest_first, nearest_first};
use crate::view::placements::Placements;

/// A marker that is already shown counts as this much of its distance.
const INCUMBENT_DISTANCE: f32 = 0.98;

/// `queue` is room to work in.
pub fn keep_the_best(
    markers: &MarkerSet,
    count: usize,
    placements: &mut Placements,
    queue: &mut Vec<(u32, Ranked)>,
) {
    queue.clear();
    for (block, (status, places)) in placements.status.iter().zip(&placements.places).enumerate() {
        queue.extend(status.wanted.lanes().map(|lane| {
            let index = block * LANES + lane;
            let distance =
                places.distance.get(lane) * if status.shown.get(lane) { INCUMBENT_DISTANCE } else { 1.0 };
            (
                highest_first(markers.standings(block)[lane]),
                Ranked { key: nearest_first(distance), index: index as u32 },
            )
        }));
    }
    if queue.len() > count {
        queue.select_nth_unstable(count);
        for (block, lane) in queue[count..].iter().map(|(_, entry)| split(entry.index as usize)) {
            placements.status[block].wanted.set(lane, false);
        }
    }
}
