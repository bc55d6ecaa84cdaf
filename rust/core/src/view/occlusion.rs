//! Shares a budget of rays among the markers that are in view.

use crate::indicator::{Field, Key, Life, Placement, Style};
use crate::marker::state::Sight;

impl Placement {
    /// An old result is forgotten out of view, or the marker would flash through a wall on its return.
    #[inline]
    pub(crate) fn note_in_view(&mut self, in_view: bool, style: &Style) {
        if !style.occlusion_enabled {
            (self.sight, self.occluded) = (Sight::Untested, false);
        } else if !in_view {
            self.sight = Sight::Idle;
        } else {
            if self.sight == Sight::Idle {
                self.sight = Sight::Untested;
            }
            self.occluded = self.sight != Sight::Clear;
        }
    }
}

impl<T> Field<T> {
    /// At most `budget` markers that are due a ray: untested ones first, then the rest in turn.
    pub fn due_for_sight(&mut self, budget: usize) -> Vec<Key> {
        let needs_ray = |&index: &usize| {
            let marker = &self.markers[index];
            self.placements[index].sight != Sight::Idle
                && marker.life == Life::Alive
                && self.styles[marker.style as usize].occlusion_enabled
        };
        let is_new = |&index: &usize| self.placements[index].sight == Sight::Untested;
        let count = self.markers.len();
        // A turning camera brings newcomers for ever, so some rays are kept for the others.
        let mut due: Vec<_> = (0..count).filter(is_new).filter(needs_ray).take(budget - budget / 4).collect();
        let (newcomers, last_newcomer) = (due.len(), due.last().copied());
        let in_turn = (1..=count).map(|step| (self.sight_cursor + step) % count).filter(needs_ray);
        due.extend(
            in_turn.filter(|index| !is_new(index) || Some(*index) > last_newcomer).take(budget - newcomers),
        );
        self.sight_cursor = due[newcomers..].last().copied().unwrap_or(self.sight_cursor);
        due.into_iter().map(|index| self.keys[index]).collect()
    }

    pub fn record_sight(&mut self, key: Key, is_blocked: bool) {
        if let Some(index) = self.index_of(key) {
            self.placements[index].sight = if is_blocked { Sight::Blocked } else { Sight::Clear };
        }
    }
}
