//! Choosing what to lock on to, keeping a lock, and moving it.

use glam::{Vec2, Vec3A};

use super::cycle::{is_squarely_toward, order_toward};
use super::measure::Nearness;
use super::query::{Blockers, Query};
use super::rank::Candidate;
use super::scene::{Body, NodeId};
use crate::geometry::OrientedBox;

/// Being this much farther from the crosshair counts against an enemy as much as being twice as far from the player.
const ANGLE_PER_DOUBLING: f32 = 15f32.to_radians();
/// The focus is taken to be nearer than it is, by so many halvings.
const FOCUS_FAVOUR: f32 = 1.0;

/// An enemy, and one of its lock points or none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub enemy: NodeId,
    pub point: Option<NodeId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Lock {
    pub target: Target,
    /// How long the enemy has been out of sight or reach, and the point out of sight.
    lost_for: f64,
    point_hidden_for: f64,
}

impl Lock {
    pub fn on(target: Target) -> Self {
        Self { target, lost_for: 0.0, point_hidden_for: 0.0 }
    }

    /// The lock as it is `delta` seconds later, if there still is one.
    pub fn step(mut self, query: &mut Query, delta: f32) -> Option<Self> {
        let (grace_time, delta) = (f64::from(query.config.lock_grace_time), f64::from(delta));
        let Some(enemy) = query.find(self.target.enemy) else {
            return query.config.lock_next_on_loss.then(|| next_target(query)).flatten().map(Self::on);
        };
        let is_held = enemy.measure.distance <= query.config.lock_reach()
            && query.can_see(&enemy.item, Blockers::Scenery);
        self.lost_for = if is_held { 0.0 } else { self.lost_for + delta };
        if !is_held && self.lost_for >= grace_time {
            return None;
        }
        let points = query.scene.lock_points(self.target.enemy);
        let keeps_point =
            points.iter().find(|point| Some(point.node) == self.target.point).is_some_and(|point| {
                let is_seen = query.can_see_point(&enemy.item, point.position);
                self.point_hidden_for = if is_seen { 0.0 } else { self.point_hidden_for + delta };
                is_seen || self.point_hidden_for < grace_time
            });
        if !keeps_point {
            let target = target_on(query, &enemy.item);
            if std::mem::replace(&mut self.target, target) != target {
                self.point_hidden_for = 0.0;
            }
        }
        Some(self)
    }
}

/// What a press of the lock button means: the enemy under the crosshair, or else the most pressing one in the cone.
/// One between the camera and the player is the last resort.
pub fn first_target(query: &mut Query, focus: Option<NodeId>) -> Option<Target> {
    let reach = if focus.is_some() { query.config.focus_scope().reach } else { f32::INFINITY };
    let best = |query: &mut Query| {
        let candidates = query.rank(query.config.lock_scope(), focus).candidates;
        most_pressing(query, candidates, focus, reach)
    };
    best(query).or_else(|| {
        let was_looking = std::mem::replace(&mut query.gaze.looks_behind_origin, true);
        let target = if was_looking { None } else { best(query) };
        query.gaze.looks_behind_origin = was_looking;
        target
    })
}

/// An enemy or a lock point that a script has named, wherever the camera is looking.
pub fn named_target(query: &mut Query, enemy: NodeId, point: Option<NodeId>) -> Option<Target> {
    let found = query.find(enemy).filter(|found| found.measure.distance <= query.config.lock_reach())?;
    match point {
        Some(point) => query
            .scene
            .lock_points(enemy)
            .iter()
            .any(|own| own.node == point)
            .then_some(Target { enemy, point: Some(point) }),
        None => Some(target_on(query, &found.item)),
    }
}

/// The next enemy or lock point that lies in a direction in the picture, `from` one or else from the middle.
pub fn target_toward(query: &mut Query, from: Option<Target>, direction: Vec2) -> Option<Target> {
    in_whole_picture(query, |query, candidates| {
        let (gaze, locked_point) = (query.gaze, from.and_then(|from| from.point));
        let start = from.and_then(|from| query.find(from.enemy)).map(|enemy| {
            let points = query.scene.lock_points(enemy.item.node);
            let point = points.iter().find(|point| Some(point.node) == locked_point);
            point.map_or(enemy.item.bounds, |point| OrientedBox::point(point.position))
        });
        let start = gaze.screen_position(start.as_ref());
        let mut stops = Vec::new();
        for body in candidates.iter().map(|candidate| candidate.item) {
            let is_other = from.is_none_or(|from| from.enemy != body.node);
            let points = query
                .scene
                .lock_points(body.node)
                .into_iter()
                .filter(|point| Some(point.node) != locked_point);
            let parts = points.map(|point| (OrientedBox::point(point.position), Some(point)));
            for (bounds, point) in parts.chain(is_other.then_some((body.bounds, None))) {
                if let Some(place) = gaze.position_in_picture(&bounds)
                    && (is_other || is_squarely_toward(place - start, direction))
                {
                    stops.push((place, (body, point)));
                }
            }
        }
        order_toward(start, direction, stops).into_iter().find_map(|(body, point)| match point {
            _ if !query.accepts(&body, Blockers::Scenery) => None,
            Some(point) => query
                .can_see_point(&body, point.position)
                .then_some(Target { enemy: body.node, point: Some(point.node) }),
            // An enemy is a stop of its own only when none of its points can be seen.
            None => Some(target_on(query, &body)).filter(|target| target.point.is_none()),
        })
    })
}

/// For when the locked enemy has died while the player is away, and the picture is no guide.
pub fn nearest_target(query: &mut Query) -> Option<Target> {
    query.gaze.nearness = Some(Nearness { up: Vec3A::Y, heading: Vec3A::ZERO });
    query.is_aimed = true;
    let candidates = query.rank(query.config.lock_scope(), None).candidates;
    most_pressing(query, candidates, None, -1.0)
}

/// For when the locked enemy has died. What the crosshair happens to be on beyond it has no claim.
fn next_target(query: &mut Query) -> Option<Target> {
    in_whole_picture(query, |query, candidates| most_pressing(query, candidates, None, -1.0))
}

/// Calls `choose` with all that is in the picture and within the lock's reach, wherever the pointer is.
fn in_whole_picture(
    query: &mut Query,
    choose: impl FnOnce(&mut Query, Vec<Candidate<Body>>) -> Option<Target>,
) -> Option<Target> {
    let before = (query.gaze, query.is_aimed);
    (query.gaze, query.is_aimed) = (query.gaze.through(None), true);
    query.gaze.looks_behind_origin = true;
    let mut candidates = query.rank(query.config.cycle_scope(), None).candidates;
    candidates.retain(|candidate| query.gaze.position_in_picture(&candidate.item.bounds).is_some());
    let target = choose(query, candidates);
    (query.gaze, query.is_aimed) = before;
    target
}

/// Within `crosshair_reach`, what the crosshair is on comes first. For the rest nearness counts as well as angle,
/// unless the game has said how much it counts.
fn most_pressing(
    query: &mut Query,
    mut candidates: Vec<Candidate<Body>>,
    focus: Option<NodeId>,
    crosshair_reach: f32,
) -> Option<Target> {
    let is_ranked_already = query.config.distance_weight > 0.0 || query.gaze.nearness.is_some();
    let cost = |Candidate { item, measure, .. }: &Candidate<Body>| {
        let favour = FOCUS_FAVOUR * f32::from(Some(item.node) == focus);
        match measure.angle {
            _ if is_ranked_already => -favour,
            0.0 if measure.distance <= crosshair_reach => f32::NEG_INFINITY,
            angle => angle / ANGLE_PER_DOUBLING + (1.0 + measure.distance).log2() - favour,
        }
    };
    candidates.sort_by(|a, b| b.priority.total_cmp(&a.priority).then(cost(a).total_cmp(&cost(b))));
    let chosen = candidates.iter().find(|candidate| query.accepts(&candidate.item, Blockers::Scenery))?;
    Some(target_on(query, &chosen.item))
}

/// On the point in sight that is nearest to the aim, or with no aim to the enemy's middle.
fn target_on(query: &mut Query, enemy: &Body) -> Target {
    let mut points = query.scene.lock_points(enemy.node);
    let offset = |position: Vec3A| match query.gaze.nearness {
        Some(_) => position.distance(enemy.bounds.centre()),
        None => query.gaze.measure(&OrientedBox::point(position)).centre_angle,
    };
    points.sort_by(|a, b| offset(a.position).total_cmp(&offset(b.position)));
    let best = points.into_iter().find(|point| query.can_see_point(enemy, point.position));
    Target { enemy: enemy.node, point: best.map(|point| point.node) }
}
