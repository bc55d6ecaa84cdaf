use std::cmp::Reverse;

use super::{Config, Measure};

/// Scores and angles closer than this are a tie, whatever rounding did to them.
const RESOLUTION: f32 = 1e-5;
/// What a rival in exactly the same direction must be nearer by.
const DISTANCE_MARGIN: f32 = 0.05;
/// When picking by nearness, what a rival's effort must be less by.
const EFFORT_MARGIN: f32 = 0.1;

#[derive(Clone, Debug)]
pub struct Candidate<T> {
    pub item: T,
    pub priority: f64,
    pub measure: Measure,
}

/// Candidates, best first.
#[derive(Debug)]
pub struct Ranking<T> {
    pub candidates: Vec<Candidate<T>>,
    per_radian: f32,
    per_metre: f32,
    margin: f32,
    score_margin: f32,
    /// From the origin to the nearest of those that the aim meets.
    nearest_hit: f32,
    /// Whether the aim has slipped off the current one by no more than a tremble.
    pub has_only_slipped: bool,
}

impl<T> Default for Ranking<T> {
    fn default() -> Self {
        Self::new(Vec::new(), &Config::default(), 1.0)
    }
}

impl<T> Ranking<T> {
    pub fn new(mut candidates: Vec<Candidate<T>>, config: &Config, reach: f32) -> Self {
        let farthest = || candidates.iter().map(|candidate| candidate.measure.distance).fold(0.0, f32::max);
        let reach = if reach.is_finite() { reach } else { farthest() };
        let max_angle = config.max_angle.max(RESOLUTION);
        let hits = candidates.iter().filter(|candidate| candidate.measure.hit_order.is_some());
        let mut ranking = Self {
            candidates: Vec::new(),
            per_radian: (1.0 - config.distance_weight) / max_angle,
            per_metre: config.distance_weight / reach.max(RESOLUTION),
            margin: config.switch_margin,
            score_margin: config.switch_margin / max_angle,
            nearest_hit: hits.map(|candidate| candidate.measure.distance).fold(f32::INFINITY, f32::min),
            has_only_slipped: false,
        };
        candidates.sort_by_cached_key(|candidate| {
            let Measure { centre_angle, distance, hit_order, .. } = candidate.measure;
            (
                Reverse(steps(candidate.priority)),
                steps(ranking.score(candidate)),
                hit_order.unwrap_or(usize::MAX),
                steps(centre_angle),
                steps(distance),
            )
        });
        ranking.candidates = candidates;
        ranking
    }

    /// The best candidate that `accepts` lets through, unless it is too little better than the
    /// current one. `accepts` casts rays, so it is asked as seldom as can be.
    pub fn choose(
        &self,
        is_current: impl Fn(&T) -> bool,
        mut accepts: impl FnMut(&Candidate<T>) -> bool,
    ) -> Option<&Candidate<T>> {
        let Some(current) = self.candidates.iter().find(|candidate| is_current(&candidate.item)) else {
            return self.candidates.iter().find(|candidate| accepts(candidate));
        };
        let mut keeps_current = None;
        for candidate in &self.candidates {
            let is_current = std::ptr::eq(candidate, current);
            let too_close = is_current || !self.beats(candidate, current);
            if too_close && *keeps_current.get_or_insert_with(|| accepts(current)) {
                return Some(current);
            }
            if !is_current && accepts(candidate) {
                return Some(candidate);
            }
        }
        None
    }

    fn score(&self, candidate: &Candidate<T>) -> f32 {
        let Measure { angle, distance, hit_order, effort, .. } = candidate.measure;
        // A door is nearer than the note on it, and that must not count against the note.
        let distance = if hit_order == Some(0) { self.nearest_hit } else { distance };
        effort.unwrap_or(angle * self.per_radian + distance * self.per_metre)
    }

    /// The margin applies to whichever measure tells the two apart.
    fn beats(&self, rival: &Candidate<T>, current: &Candidate<T>) -> bool {
        let score_lead = self.score(current) - self.score(rival);
        let centre_lead = current.measure.centre_angle - rival.measure.centre_angle;
        if rival.priority != current.priority {
            rival.priority > current.priority
        } else if rival.measure.effort.is_some() {
            score_lead > EFFORT_MARGIN
        } else if rival.measure.hit_order.is_some() && score_lead > -RESOLUTION {
            // It has been ranked first, so the aim is on it and not on the current one, or on it sooner.
            !self.has_only_slipped
        } else if score_lead.abs() > RESOLUTION {
            score_lead > self.score_margin
        } else if centre_lead.abs() > RESOLUTION {
            centre_lead > self.margin
        } else {
            current.measure.distance - rival.measure.distance > DISTANCE_MARGIN
        }
    }
}

fn steps(value: impl Into<f64>) -> i128 {
    (value.into() / f64::from(RESOLUTION)).round() as i128
}
