//! Which candidates get a hint: those that are near and in sight, wherever the aim is.

use std::f32::consts::FRAC_PI_2;

use super::query::{Blockers, Query};
use super::scene::{Body, NodeId};
use super::scope::Scope;

/// So many have their sight tested in an update, or more if a round would otherwise take over so many updates.
const TESTS_IN_AN_UPDATE: usize = 8;
const LONGEST_ROUND: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub seen: Vec<NodeId>,
    /// Those that await their turn in this round, with the nearest last.
    waiting: Vec<NodeId>,
    tests: usize,
}

impl Hints {
    pub fn update(&mut self, query: &mut Query) {
        if query.config.hint_distance == 0.0 {
            return *self = Self::default();
        }
        let mut due: Vec<(NodeId, Option<Body>)> = Vec::new();
        if self.waiting.is_empty() {
            let mut near = query.within(Scope { reach: query.config.hint_distance, max_angle: FRAC_PI_2 });
            near.sort_by(|a, b| b.measure.distance.total_cmp(&a.measure.distance));
            self.tests = near.len().div_ceil(LONGEST_ROUND).max(TESTS_IN_AN_UPDATE);
            self.waiting.extend(near.iter().map(|candidate| candidate.item.node));
            self.seen.retain(|node| self.waiting.contains(node));
            due.extend(
                near.iter()
                    .rev()
                    .take(self.tests)
                    .map(|candidate| (candidate.item.node, Some(candidate.item))),
            );
        } else {
            due.extend(
                self.waiting.iter().rev().take(self.tests).map(|&node| (node, query.scene.body(node))),
            );
        }
        self.waiting.truncate(self.waiting.len() - due.len());
        for (node, body) in due {
            let place = self.seen.iter().position(|&seen| seen == node);
            let blockers = if place.is_some() { Blockers::Scenery } else { Blockers::All };
            match (place, body.is_some_and(|body| query.accepts(&body, blockers))) {
                (None, true) => self.seen.push(node),
                (Some(place), false) => _ = self.seen.swap_remove(place),
                _ => {}
            }
        }
    }
}
