//! Moves a compass's icons apart, as little as can be, and keeps them within its ends.

use super::face::Blips;
use crate::draw::CUE_REACH;
use crate::easing::decay;
use crate::lanes::{LANES, Lanes, split};
use crate::marker::MarkerSet;

/// More than this could not be read anyway, and stay on their bearings.
const MOST_SPREAD: usize = 64;
const GAP: f32 = 1.0;
/// The share of the strip that those which wait at one end may take.
const WAITING_ROOM: f32 = 0.4;
/// How much an icon's last move counts in the order, so that two on one bearing do not trade places.
const LOYALTY: f32 = 0.15;
/// In seconds, for when they do.
const HALF_LIFE: f32 = 0.04;

struct Icon {
    index: usize,
    /// As if the strip had no ends.
    order: f32,
    x: f32,
    width: f32,
    /// -1 or 1 if it waits at that end, or else 0.
    end: f32,
}

pub fn spread(blips: &mut [Blips], markers: &MarkerSet, length: f32, delta: f32) {
    let mut icons = Vec::new();
    for (block, blips) in blips.iter().enumerate() {
        icons.extend(blips.drawn.lanes().map(|lane| {
            let (index, x) = (block * LANES + lane, blips.position.x.get(lane));
            let end = if blips.cued.get(lane) { blips.cue.x.get(lane) } else { 0.0 };
            let order =
                x + end * (blips.excess.get(lane) - 1.0) * length * 0.5 + blips.shift.get(lane) * LOYALTY;
            let style = markers.style_of(index);
            Icon { index, order, x, width: style.icon_size.x * style.scale_2d.x * blips.size.get(lane), end }
        }));
    }
    let is_crowd = icons.len() > MOST_SPREAD;
    let goals = if is_crowd { Vec::new() } else { arrange(&mut icons, length) };
    for (number, icon) in icons.iter().enumerate() {
        let (block, lane) = split(icon.index);
        let (blips, (goal, is_alone)) =
            (&mut blips[block], goals.get(number).copied().unwrap_or((icon.x, true)));
        let lag =
            if is_alone || !blips.was_drawn.get(lane) { 0.0 } else { icon.x + blips.shift.get(lane) - goal };
        let x = goal + if lag.abs() < 0.05 { 0.0 } else { lag * decay(HALF_LIFE, delta) };
        let x = x.min(length - icon.reach(1.0)).max(icon.reach(-1.0).min(length * 0.5));
        blips.position.x.set(lane, x);
        blips.shift.set(lane, x - icon.x);
        if !is_crowd && icons.get(number.wrapping_add_signed(icon.end as isize)).is_some() {
            blips.draws_cue.set(lane, false);
        }
    }
}

impl Icon {
    /// From its middle toward one end, with its cue.
    fn reach(&self, side: f32) -> f32 {
        self.width * if self.end == side { CUE_REACH } else { 0.5 }
    }
}

/// Sorts the icons. Returns where each belongs, and whether it touches no other there.
///
/// With the widths taken out, the places need only ascend. Pooling the neighbours that do not gives the least squares.
fn arrange(icons: &mut [Icon], length: f32) -> Vec<(f32, bool)> {
    icons.sort_by(|a, b| a.end.total_cmp(&b.end).then(a.order.total_cmp(&b.order)));
    let (Some(first), Some(last)) = (icons.first(), icons.last()) else { return Vec::new() };
    let (start, stop) = (first.reach(-1.0), length - last.reach(1.0));
    let squeezes = [-1.0, 0.0, 1.0].map(|end| {
        let width: f32 = icons.iter().filter(|icon| icon.end == end).map(|icon| icon.width + GAP).sum();
        if end == 0.0 { 1.0 } else { (length * WAITING_ROOM / width).min(1.0) }
    });
    let half = |icon: &Icon| (icon.width + GAP) * 0.5 * squeezes[(icon.end + 1.0) as usize];
    let mut offsets = vec![0.0];
    for pair in icons.windows(2) {
        offsets.push(offsets[offsets.len() - 1] + half(&pair[0]) + half(&pair[1]));
    }
    let whole = offsets[icons.len() - 1];
    let squeeze = ((stop - start).max(0.0) / whole).min(1.0);
    let place = |sum: f32, count: usize| (sum / count as f32).min(stop - whole * squeeze).max(start);
    let mut pools: Vec<(f32, usize)> = Vec::new();
    for (icon, offset) in icons.iter().zip(&offsets) {
        let (mut sum, mut count) = (icon.x - offset * squeeze, 1);
        while let Some(before) = pools.pop_if(|before| place(before.0, before.1) >= place(sum, count)) {
            (sum, count) = (sum + before.0, count + before.1);
        }
        pools.push((sum, count));
    }
    let places =
        pools.iter().flat_map(|&(sum, count)| std::iter::repeat_n((place(sum, count), count == 1), count));
    let places = places.zip(icons.iter().zip(&offsets));
    // One that is alone stays exactly on its bearing, whatever rounding would do.
    places
        .map(|((at, is_alone), (icon, offset))| {
            (if is_alone { icon.x } else { at + offset * squeeze }, is_alone)
        })
        .collect()
}
