//! Shares a budget of rays among the markers that are in view.

use super::marker::Sight;
use super::{Field, Life, Placement, Style};

impl Placement {
    /// An old result is forgotten out of view, or the marker would flash through a wall on its return.
    #[inline]
    pub(super) fn note_in_view(&mut self, in_view: bool, style: &Style) {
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
    /// Calls `is_blocked` with at most `budget` indices: untested markers first, then the rest in turn.
    pub fn test_sight(&mut self, budget: usize, mut is_blocked: impl FnMut(&mut Self, usize) -> bool) {
        let needs_ray = |field: &Self, index: usize| {
            let marker = &field.markers[index];
            field.placements[index].sight != Sight::Idle
                && marker.life == Life::Alive
                && field.styles[marker.style as usize].occlusion_enabled
        };
        let mut test = |field: &mut Self, index: usize| {
            field.placements[index].sight =
                if is_blocked(field, index) { Sight::Blocked } else { Sight::Clear };
        };
        let count = self.markers.len();
        // A turning camera brings newcomers for ever, so some rays are kept for the others.
        let for_newcomers = budget - budget / 4;
        let mut spent = 0;
        for index in 0..count {
            if spent == for_newcomers {
                break;
            }
            if self.placements[index].sight == Sight::Untested && needs_ray(self, index) {
                test(self, index);
                spent += 1;
            }
        }
        for _ in 0..count {
            if spent == budget {
                break;
            }
            self.sight_cursor = (self.sight_cursor + 1) % count;
            if needs_ray(self, self.sight_cursor) {
                test(self, self.sight_cursor);
                spent += 1;
            }
        }
    }
}
