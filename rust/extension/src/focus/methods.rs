//! The picker's methods, as scripts see them.

use godot::prelude::*;

use super::FocusPicker;
use super::lock_point::LockPoint3D;
use super::survey::Survey;
use crate::binding::{Call, NodeRef, Optional, ToGlam, node_argument, read, run_posted};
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
            Self::step(this, delta);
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
        let target = Self::first_target(&mut this);
        Self::lock_on(this, target)
    }

    /// Releases the lock. The focus follows the camera again from the next update.
    #[func(gd_self)]
    pub(super) fn unlock(mut this: Gd<Self>) {
        let Some(_call) = Call::begin(&this, "unlock") else { return };
        let mut bound = this.bind_mut();
        let focused = bound.state.selection.focused().clone();
        bound.state.selection.focus_on(focused, None);
        drop(bound);
        Self::announce(this);
    }

    /// Whether the focus is locked on a node.
    #[func(gd_self)]
    pub(super) fn is_locked(this: Gd<Self>) -> bool {
        read(&this, |Self { state, .. }| {
            state.selection.is_locked() && state.selection.focused().get().is_some() && !state.is_away
        })
    }

    /// Locks on to the next candidate or [LockPoint3D] in `direction` on screen, where +y is down: from the
    /// focus, or else from the middle. Returns false, and changes nothing, if there is none that way.
    #[func(gd_self)]
    fn cycle(mut this: Gd<Self>, direction: Vector2) -> bool {
        let Some(_call) = Call::begin(&this, "cycle") else { return false };
        if !this.bind_mut().diagnostics.accepts("cycle", &direction) {
            return false;
        }
        let target = Self::target_toward(&mut this, direction.to_glam());
        Self::lock_on(this, target)
    }

    /// The point that the lock is on, or null. [method get_focused] gives its enemy.
    #[func(gd_self)]
    fn get_lock_point(this: Gd<Self>) -> NodeRef<LockPoint3D> {
        read(&this, |Self { state, .. }| {
            let point = state.selection.point().get().filter(|_| !state.is_away);
            point.and_then(|point| point.clone().try_cast().ok()).into()
        })
    }

    /// How far a hold has got, from 0 to 1. It is 0 when there is none.
    #[func(gd_self)]
    fn get_hold_progress(this: Gd<Self>) -> f64 {
        read(&this, |picker| picker.state.hold_progress().into())
    }

    /// Activates a [FocusInteractable3D] of the focused node, or with null its first, without waiting for a hold. For
    /// an RPC or a touch button. Returns false, and does nothing, if the focused node does not offer it.
    #[func(gd_self)]
    fn interact(mut this: Gd<Self>, #[opt(default = Optional::default())] interactable: Optional) -> bool {
        let Some(_call) = Call::begin(&this, "interact") else { return false };
        let mut bound = this.bind_mut();
        let offer = match interactable.0.is_nil() {
            true => bound.state.offers().into_iter().next(),
            false => node_argument(&interactable.0, "interact", &mut bound.diagnostics).ok().flatten(),
        };
        drop(bound);
        Self::activate(this, &offer.into())
    }
}
