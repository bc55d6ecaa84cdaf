//! Shares a budget of rays among the markers that are in view.

use super::placements::Placements;
use crate::lanes::{Lanes, split};
use crate::marker::{Key, MarkerSet};

#[derive(Default)]
pub struct Turns {
    /// The last marker that had its turn.
    cursor: usize,
}

impl Turns {
    /// At most `budget` markers that are due a ray: untested ones first, then the rest in turn.
    pub fn due(&mut self, markers: &MarkerSet, placements: &Placements, budget: usize) -> Vec<Key> {
        let needs_ray = |&index: &usize| {
            !placements.is(index, |status| status.idle)
                && markers.is_alive(index)
                && markers.style_of(index).occlusion_enabled
        };
        let is_new = |&index: &usize| !placements.is(index, |status| status.tested);
        let count = markers.keys().len();
        // A turning camera brings newcomers for ever, so some rays are kept for the others.
        let mut due: Vec<_> = (0..count).filter(is_new).filter(needs_ray).take(budget - budget / 4).collect();
        let (newcomers, last_newcomer) = (due.len(), due.last().copied());
        let in_turn = (1..=count).map(|step| (self.cursor + step) % count).filter(needs_ray);
        due.extend(
            in_turn.filter(|index| !is_new(index) || Some(*index) > last_newcomer).take(budget - newcomers),
        );
        self.cursor = due[newcomers..].last().copied().unwrap_or(self.cursor);
        due.into_iter().map(|index| markers.keys()[index]).collect()
    }
}

pub fn record(placements: &mut Placements, index: usize, is_blocked: bool) {
    let (block, lane) = split(index);
    let status = &mut placements.status[block];
    status.idle.set(lane, false);
    status.tested.set(lane, true);
    status.clear.set(lane, !is_blocked);
}

/// Looks for some part of a body, at as many points in each turn as there are rays for.
#[derive(Default)]
pub struct Sweep {
    /// The point to try next, which is the one that was last seen.
    cursor: usize,
    /// How many have been hidden since one was seen.
    misses: usize,
}

impl Sweep {
    /// Enough to find a head over a wall or a foot under a door.
    pub const POINTS: usize = 16;

    /// Whether all the `points` are hidden, if that is known yet. It tries one of them, and more
    /// for as long as there are `spare_rays`.
    pub fn take_turn<P>(
        &mut self,
        points: &[P],
        spare_rays: &mut usize,
        mut is_blocked: impl FnMut(&P) -> bool,
    ) -> Option<bool> {
        for tried in 0..points.len() {
            if tried > 0 {
                let Some(left) = spare_rays.checked_sub(1) else { break };
                *spare_rays = left;
            }
            if !is_blocked(&points[self.cursor % points.len()]) {
                self.misses = 0;
                return Some(false);
            }
            (self.cursor, self.misses) = ((self.cursor + 1) % points.len(), self.misses.saturating_add(1));
        }
        (self.misses >= points.len()).then_some(true)
    }
}
