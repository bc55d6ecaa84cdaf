//! Shares a number of rays for each update among hidden candidates, in turn.

use std::collections::HashSet;
use std::hash::Hash;

/// A round lasts until every candidate that is asked about has had its turn. With few hidden, that is one update.
#[derive(Debug)]
pub struct RayBudget<K> {
    hidden: HashSet<K>,
    rays_left: usize,
    has_run_out: bool,
}

impl<K> Default for RayBudget<K> {
    fn default() -> Self {
        Self { hidden: HashSet::new(), rays_left: 0, has_run_out: false }
    }
}

/// Candidates that come and go might otherwise keep a round open, and its memory growing, for ever.
const LONGEST_ROUND: usize = 100_000;

impl<K: Eq + Hash> RayBudget<K> {
    /// `rays` of 0 is no limit.
    pub fn begin_update(&mut self, rays: usize) {
        if !std::mem::take(&mut self.has_run_out) || rays == 0 || self.hidden.len() > LONGEST_ROUND {
            self.hidden.clear();
        }
        self.rays_left = if rays == 0 { usize::MAX } else { rays };
    }

    pub fn is_due(&mut self, candidate: &K) -> bool {
        let is_waiting = !self.hidden.contains(candidate);
        self.has_run_out |= is_waiting && self.rays_left == 0;
        is_waiting && self.rays_left > 0
    }

    /// A test that has begun is finished, so the last may overspend.
    pub fn found_hidden(&mut self, candidate: K, rays: usize) {
        self.rays_left = self.rays_left.saturating_sub(rays);
        self.hidden.insert(candidate);
    }
}
