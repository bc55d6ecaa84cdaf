//! Taking, keeping and moving a lock.

use glam::{Vec2, Vec3A};
use godot::prelude::*;
use sightline_core::focus::{Candidate, is_squarely_toward, order_toward};
use sightline_core::geometry::OrientedBox;

use super::FocusPicker;
use super::members::Found;
use super::survey::Survey;
use crate::binding::NodeRef;

/// An enemy, and one of its lock points or none.
pub struct Target {
    node: NodeRef<Node3D>,
    point: NodeRef<Node3D>,
}

impl Survey {
    /// On the point in sight that is nearest to the aim.
    fn target_on(&mut self, enemy: &Candidate<Found>) -> Target {
        let mut points = self.points_of(enemy);
        let angle = |position: Vec3A| self.gaze.measure(&OrientedBox::point(position)).centre_angle;
        points.sort_by(|a, b| angle(a.1).total_cmp(&angle(b.1)));
        let best = points.into_iter().find(|&(_, position)| self.can_see_point(enemy, position));
        Target { node: enemy.item.node.clone(), point: best.map(|(point, _)| point).unwrap_or_default() }
    }

    fn first_target(&mut self, candidates: Vec<Candidate<Found>>) -> Option<Target> {
        let chosen = candidates.into_iter().find(|candidate| self.accepts(candidate))?;
        Some(self.target_on(&chosen))
    }
}

impl FocusPicker {
    /// The best in the cone, favouring the focused node.
    pub(super) fn first_target(this: &mut Gd<Self>) -> Option<Target> {
        let (scope, focused) =
            (this.bind().state.config.lock_scope(), this.bind().state.selection.focused().id());
        let mut survey = Survey::begin(this)?;
        let mut candidates = survey.rank(scope).candidates;
        candidates.sort_by_key(|candidate| candidate.item.node.id() != focused);
        survey.first_target(candidates)
    }

    pub(super) fn target_toward(this: &mut Gd<Self>, direction: Vec2) -> Option<Target> {
        let bound = this.bind();
        let (scope, selection) = (bound.state.config.cycle_scope(), &bound.state.selection);
        let (focused, locked_point) = (selection.focused().clone(), selection.point().clone());
        drop(bound);
        let mut survey = Survey::begin(this)?;
        survey.look_ahead();
        let (gaze, candidates) = (survey.gaze, survey.rank(scope).candidates);
        let from = survey.find(&focused).map(|focused| {
            let locked = survey.points_of(&focused).into_iter().find(|(point, _)| *point == locked_point);
            locked.map_or(focused.item.bounds, |(_, position)| OrientedBox::point(position))
        });
        let from = gaze.screen_position(from.as_ref());
        let mut stops = Vec::new();
        for candidate in &candidates {
            let points = survey.points_of(candidate).into_iter().filter(|(point, _)| *point != locked_point);
            let parts = points.map(|point| (OrientedBox::point(point.1), Some(point)));
            let is_other = candidate.item.node != focused;
            let whole = is_other.then_some((candidate.item.bounds, None));
            let placed = |(bounds, part)| Some((gaze.position_in_picture(&bounds)?, (candidate, part)));
            let is_that_way =
                |&(place, _): &(Vec2, _)| is_other || is_squarely_toward(place - from, direction);
            stops.extend(parts.chain(whole).filter_map(placed).filter(is_that_way));
        }
        let stops = order_toward(from, direction, stops);
        stops.into_iter().find_map(|(candidate, part)| {
            if !survey.accepts(candidate) {
                return None;
            }
            let node = candidate.item.node.clone();
            match part {
                Some((point, position)) => {
                    survey.can_see_point(candidate, position).then_some(Target { node, point })
                }
                // An enemy is a stop of its own only when none of its points can be seen.
                None => Some(survey.target_on(candidate)).filter(|target| target.point.id().is_none()),
            }
        })
    }

    pub(super) fn lock_on(mut this: Gd<Self>, target: Option<Target>) -> bool {
        let Some(target) = target else { return false };
        Self::commit(&mut this, target.node, Some(target.point));
        let is_locked = this.is_instance_valid() && Self::is_locked(this.clone());
        Self::announce(this);
        is_locked
    }

    /// Whether the lock has settled the focus for a step of `delta`. It may have moved.
    pub(super) fn holds_lock(this: &mut Gd<Self>, survey: &mut Survey, delta: f32) -> bool {
        let picker = this.bind();
        let (state, selection) = (&picker.state, &picker.state.selection);
        let (focused, point, config) =
            (selection.focused().clone(), selection.point().clone(), state.config.clone());
        let (is_locked, moves_on) = (selection.is_locked(), state.lock_next_on_loss);
        drop(picker);
        if !is_locked {
            return false;
        }
        let Some(enemy) = survey.find(&focused) else { return moves_on && Self::lock_next(this, survey) };
        let is_held = enemy.measure.distance <= config.lock_reach() && survey.can_see(&enemy);
        let position =
            survey.points_of(&enemy).into_iter().find(|(other, _)| *other == point).map(|point| point.1);
        let is_point_seen = position.map(|position| survey.can_see_point(&enemy, position));
        // A script may have freed the picker or released the lock meanwhile.
        if !this.is_instance_valid() {
            return false;
        }
        let mut picker = this.bind_mut();
        let (selection, grace_time) = (&mut picker.state.selection, config.lock_grace_time);
        let keeps_lock = selection.keeps_lock(is_held, delta, grace_time);
        let keeps_point =
            is_point_seen.is_some_and(|is_seen| selection.keeps_point(is_seen, delta, grace_time));
        drop(picker);
        if keeps_lock && !keeps_point {
            let target = survey.target_on(&enemy);
            Self::commit(this, target.node, Some(target.point));
        }
        keeps_lock
    }

    fn lock_next(this: &mut Gd<Self>, survey: &mut Survey) -> bool {
        if !this.is_instance_valid() {
            return false;
        }
        let scope = this.bind().state.config.cycle_scope();
        survey.look_ahead();
        let mut candidates = survey.rank(scope).candidates;
        candidates.retain(|candidate| survey.gaze.position_in_picture(&candidate.item.bounds).is_some());
        let target = survey.first_target(candidates);
        let (node, lock) = target.map(|target| (target.node, Some(target.point))).unwrap_or_default();
        Self::commit(this, node, lock);
        true
    }
}
