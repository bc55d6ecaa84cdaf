//! The picker's methods, as scripts see them.

use godot::prelude::*;
use sightline_core::focus::order_toward;

use super::FocusPicker;
use super::survey::Survey;
use crate::binding::{Call, NodeRef, ToGlam, read, run_posted};
use crate::marker::IndicatorHandle;

#[godot_api(secondary)]
impl FocusPicker {
    /// Does one whole update of `delta` seconds. For use with [member auto_update] off.
    #[func(gd_self)]
    fn advance(mut this: Gd<Self>, delta: f64) {
        let Some(_call) = Call::begin(&this, "advance") else { return };
        let delta = this.bind_mut().diagnostics.time_step(delta);
        run_posted();
        if let Some(delta) = delta.filter(|_| this.is_instance_valid()) {
            Self::update(this, delta);
        }
    }

    /// The focused node, or null.
    #[func(gd_self)]
    fn get_focused(this: Gd<Self>) -> NodeRef<Node3D> {
        read(&this, |picker| {
            if picker.state.is_away { NodeRef::default() } else { picker.state.selection.focused().clone() }
        })
    }

    /// Every candidate that is in the cone, in reach and in sight now, best first. It casts rays for
    /// all of them, where an update stops at the first that it can see.
    #[func(gd_self)]
    fn get_candidates(mut this: Gd<Self>) -> Array<Gd<Node3D>> {
        let Some(_call) = Call::begin(&this, "get_candidates") else { return Array::new() };
        let scope = this.bind().state.config.focus_scope();
        let Some(mut survey) = Survey::begin(&mut this) else { return Array::new() };
        let mut candidates = survey.rank(scope).candidates;
        candidates.retain(|candidate| survey.accepts(candidate));
        candidates.iter().filter_map(|candidate| candidate.item.node.get().cloned()).collect()
    }

    /// The marker on the focused node, or null.
    #[func(gd_self)]
    fn get_tip(this: Gd<Self>) -> Option<Gd<IndicatorHandle>> {
        let _call = Call::begin(&this, "get_tip")?;
        let state = &this.bind().state;
        state.tip.link().filter(|_| !state.is_away)?.handle()
    }

    /// Locks on to the best candidate in the cone within [member lock_distance], favouring the focused
    /// one. A lock then ignores the angle. Returns false if there is nothing to lock.
    #[func(gd_self)]
    fn lock(mut this: Gd<Self>) -> bool {
        let Some(_call) = Call::begin(&this, "lock") else { return false };
        if Self::is_locked(this.clone()) {
            return true;
        }
        let (scope, focused) =
            (this.bind().state.config.lock_scope(), this.bind().state.selection.focused().id());
        let Some(mut survey) = Survey::begin(&mut this) else { return false };
        let mut candidates = survey.rank(scope).candidates;
        candidates.sort_by_key(|candidate| candidate.item.node.id() != focused);
        let chosen = candidates.into_iter().find(|candidate| survey.accepts(candidate));
        drop(survey);
        Self::lock_on(this, chosen.map(|chosen| chosen.item.node))
    }

    /// Releases the lock. The focus follows the camera again from the next update.
    #[func(gd_self)]
    fn unlock(mut this: Gd<Self>) {
        let Some(_call) = Call::begin(&this, "unlock") else { return };
        let mut bound = this.bind_mut();
        let focused = bound.state.selection.focused().clone();
        bound.state.selection.focus_on(focused, false);
        drop(bound);
        Self::announce(this);
    }

    /// Whether the focus is locked on a node.
    #[func(gd_self)]
    fn is_locked(this: Gd<Self>) -> bool {
        read(&this, |Self { state, .. }| {
            state.selection.is_locked() && state.selection.focused().get().is_some() && !state.is_away
        })
    }

    /// Locks on to the next candidate in `direction` on screen, where +y is down: from the focused
    /// node, or else from the middle. Returns false, and changes nothing, if there is none that way.
    #[func(gd_self)]
    fn cycle(mut this: Gd<Self>, direction: Vector2) -> bool {
        let Some(_call) = Call::begin(&this, "cycle") else { return false };
        if !this.bind_mut().diagnostics.accepts("cycle", &direction) {
            return false;
        }
        let (scope, focused) =
            (this.bind().state.config.cycle_scope(), this.bind().state.selection.focused().clone());
        let Some(mut survey) = Survey::begin(&mut this) else { return false };
        let (gaze, candidates) = (survey.gaze, survey.rank(scope).candidates);
        let from = gaze.screen_position(survey.find(&focused).map(|focused| focused.item.bounds).as_ref());
        let others = candidates.into_iter().filter(|candidate| candidate.item.node != focused);
        let placed = others
            .filter_map(|candidate| Some((gaze.position_in_picture(&candidate.item.bounds)?, candidate)));
        let next = order_toward(from, direction.to_glam(), placed)
            .into_iter()
            .find(|candidate| survey.accepts(candidate));
        drop(survey);
        Self::lock_on(this, next.map(|next| next.item.node))
    }
}

impl FocusPicker {
    fn lock_on(mut this: Gd<Self>, node: Option<NodeRef<Node3D>>) -> bool {
        let Some(node) = node else { return false };
        Self::commit(&mut this, node, true);
        let is_locked = this.is_instance_valid() && Self::is_locked(this.clone());
        Self::announce(this);
        is_locked
    }
}
