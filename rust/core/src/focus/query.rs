//! One look round a scene: who is in reach, how they rank, and whether they can be seen.

use glam::Vec3A;

use super::budget::RayBudget;
use super::config::Config;
use super::crosshair;
use super::measure::Gaze;
use super::rank::{Candidate, Ranking};
use super::scene::{Body, NodeId, Scene, SightLine};
use super::scope::Scope;

/// Of the candidates whose boxes are under the crosshair, so many of the nearest have their surfaces tested.
const MOST_HIT_TESTS: usize = 16;
/// In metres. Two things in one place would otherwise take turns at being in front.
const DEPTH_MARGIN: f32 = 0.001;

/// What blocks sight.
#[derive(Clone, Copy, PartialEq)]
pub enum Blockers {
    All,
    /// For what the player has already, which a passer-by must not take away.
    Scenery,
}

pub struct Query<'a> {
    pub(super) scene: &'a mut dyn Scene,
    pub(super) config: &'a Config,
    pub(super) gaze: Gaze,
    /// False while the pointer is over the interface, or outside the picture.
    pub(super) is_aimed: bool,
    pub(super) budget: &'a mut RayBudget<NodeId>,
    pub(super) lines_tested: usize,
}

impl Query<'_> {
    /// Every candidate that is in the cone, in reach and in sight, best first.
    pub fn candidates(&mut self) -> Vec<NodeId> {
        let mut candidates = self.rank(self.config.focus_scope(), None).candidates;
        candidates.retain(|candidate| self.accepts(&candidate.item, Blockers::All));
        candidates.iter().map(|candidate| candidate.item.node).collect()
    }

    /// The enabled candidates within `scope`, best first. The filter and sight are left to [`Self::accepts`].
    pub(super) fn rank(&mut self, scope: Scope, current: Option<NodeId>) -> Ranking<Body> {
        if !self.is_aimed {
            return Ranking::default();
        }
        let mut candidates = self.within(scope);
        if candidates.len() > 1 && self.gaze.nearness.is_none() {
            self.order_hits(&mut candidates, current);
        }
        Ranking::new(candidates, self.config, scope.reach)
    }

    /// The same in no order, whether or not the picker is aimed.
    pub(super) fn within(&mut self, scope: Scope) -> Vec<Candidate<Body>> {
        let mut candidates = Vec::new();
        for body in self.scene.bodies(&self.gaze.sieve(scope)) {
            let measure = self.gaze.measure(&body.bounds);
            if scope.holds(&measure)
                && let Some(priority) = self.scene.priority(body.node)
            {
                candidates.push(Candidate { item: body, priority, measure });
            }
        }
        candidates
    }

    /// One member of the group wherever it is, if it may still be a candidate.
    pub(super) fn find(&mut self, node: NodeId) -> Option<Candidate<Body>> {
        let (body, priority) = (self.scene.body(node)?, self.scene.priority(node)?);
        self.scene.passes_filter(node).then(|| Candidate {
            item: body,
            priority,
            measure: self.gaze.measure(&body.bounds),
        })
    }

    pub(super) fn accepts(&mut self, body: &Body, blockers: Blockers) -> bool {
        self.scene.passes_filter(body.node) && self.can_see(body, blockers)
    }

    /// What takes the focus from `current`, as far as the budget of rays can tell. The best placed is always
    /// tested too, so that what the player looks straight at never waits for its turn. While `is_pinned` says so
    /// of the current one, no rival takes it.
    pub(super) fn choose(
        &mut self,
        current: Option<NodeId>,
        is_pinned: impl FnOnce(&Candidate<Body>) -> bool,
    ) -> Option<Candidate<Body>> {
        let mut ranking = self.rank(self.config.focus_scope(), current);
        let held = ranking.candidates.iter().find(|candidate| Some(candidate.item.node) == current).cloned();
        if let Some(held) = held {
            if is_pinned(&held) && self.accepts(&held.item, Blockers::Scenery) {
                return Some(held);
            }
            ranking.has_only_slipped = self.has_only_slipped(&held, &ranking.candidates[0]);
        }
        let first = ranking.candidates.first().map(|first| first.item.node);
        let rays = if self.config.line_of_sight_enabled { self.config.sight_rays_per_update } else { 0 };
        self.budget.begin_update(rays as usize);
        let accepts = |candidate: &Candidate<Body>| match Some(candidate.item.node) {
            node if node == current => self.accepts(&candidate.item, Blockers::Scenery),
            node if node == first => self.accepts(&candidate.item, Blockers::All),
            _ => self.accepts_within_budget(&candidate.item),
        };
        ranking.choose(|body| Some(body.node) == current, accepts).cloned()
    }

    pub(super) fn can_see(&mut self, body: &Body, blockers: Blockers) -> bool {
        if !self.config.line_of_sight_enabled {
            return true;
        }
        let solids = self.scene.solids(body);
        let (bounds, passes_characters) =
            ((!solids.is_empty()).then_some(&body.bounds), blockers == Blockers::Scenery);
        self.gaze.sees(body.bounds.centre(), solids, |from, to| {
            self.lines_tested += 1;
            self.scene.is_clear(SightLine { from, to, candidate: body.node, bounds, passes_characters })
        })
    }

    /// For a lock point. The candidate's own bodies are passed through, and its shape is asked instead, so their
    /// kind does not matter.
    pub(super) fn can_see_point(&mut self, body: &Body, point: Vec3A) -> bool {
        !self.config.line_of_sight_enabled
            || self.scene.shape(body).is_some_and(|(bounds, solids)| {
                let from = self.gaze.sight_origin(point);
                let line = SightLine {
                    from,
                    to: point,
                    candidate: body.node,
                    bounds: Some(&bounds),
                    passes_characters: true,
                };
                self.gaze.sees_on_body(point, &solids) && self.scene.is_clear(line)
            })
    }

    fn accepts_within_budget(&mut self, body: &Body) -> bool {
        if !self.budget.is_due(&body.node) || !self.scene.passes_filter(body.node) {
            return false;
        }
        self.lines_tested = 0;
        let is_seen = self.can_see(body, Blockers::All);
        if !is_seen {
            self.budget.found_hidden(body.node, self.lines_tested);
        }
        is_seen
    }

    /// Numbers those that the aim meets, front to back. A small thing that shows within a large one comes first.
    fn order_hits(&mut self, candidates: &mut [Candidate<Body>], current: Option<NodeId>) {
        let (from, direction) = self.gaze.ray();
        let mut boxes =
            Vec::from_iter(candidates.iter_mut().filter(|candidate| candidate.measure.angle == 0.0));
        boxes.sort_by(|a, b| a.measure.distance.total_cmp(&b.measure.distance));
        let hits = boxes.into_iter().take(MOST_HIT_TESTS).filter_map(|candidate| {
            let depth = crosshair::entry(&self.scene.solids(&candidate.item), (from, direction))?;
            Some((depth - DEPTH_MARGIN * f32::from(Some(candidate.item.node) == current), candidate))
        });
        let mut hits = Vec::from_iter(hits);
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        for index in 1..hits.len() {
            let (inner, to) = (hits[index].1.item, from + direction * hits[index].0);
            let line = SightLine {
                from,
                to,
                candidate: inner.node,
                bounds: Some(&inner.bounds),
                passes_characters: false,
            };
            if crosshair::is_set_into(&inner.bounds, to, &hits[0].1.item.bounds)
                && (!self.config.line_of_sight_enabled || self.scene.is_clear(line))
            {
                hits[..=index].rotate_right(1);
            }
        }
        for (order, (_, candidate)) in hits.into_iter().enumerate() {
            candidate.measure.hit_order = Some(order);
        }
    }

    fn has_only_slipped(&mut self, current: &Candidate<Body>, best: &Candidate<Body>) -> bool {
        current.measure.hit_order.is_none() && best.measure.hit_order.is_some() && {
            let shape = (&current.item.bounds, &*self.scene.solids(&current.item));
            crosshair::has_only_slipped(
                &self.gaze,
                shape,
                current.measure.angle,
                &best.item.bounds,
                self.config.switch_margin,
            )
        }
    }
}
