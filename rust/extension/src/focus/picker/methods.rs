//! The picker's methods, as scripts see them.

use godot::prelude::*;

use super::class::FocusPicker;
use crate::binding::lineage;
use crate::binding::{Call, NodeRef, Optional, ToGlam, node_argument, node_id, read, run_posted};
use crate::focus::interactable::FocusInteractable3D;
use crate::focus::lock_point::{LockPoint3D, enemy_of};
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
        read(
            &this,
            |Self { state, .. }| if state.is_out_of_tree { NodeRef::default() } else { state.focused() },
        )
    }

    /// Who it picks for: the body that its [ShoulderChaseCamera] follows, or else the nearest physics body above it in
    /// the tree. Null if there is neither.
    #[func(gd_self)]
    fn get_player(this: Gd<Self>) -> NodeRef<Node3D> {
        let Some(_call) = Call::begin(&this, "get_player") else { return NodeRef::default() };
        let picker = this.clone().upcast::<Node>();
        let followed = this.bind().state.onlooker(&picker).and_then(|onlooker| onlooker.player?.body());
        let body = followed.or_else(|| lineage(picker).find(|node| node.is_class("PhysicsBody3D")));
        body.and_then(|body| body.try_cast::<Node3D>().ok()).into()
    }

    /// Every candidate that is in the cone, in reach and in sight now, best first. It casts rays for
    /// all of them, where an update stops at the first that it can see.
    #[func(gd_self)]
    fn get_candidates(mut this: Gd<Self>) -> Array<Gd<Node3D>> {
        let Some(_call) = Call::begin(&this, "get_candidates") else { return Array::new() };
        let candidates = Self::look(&mut this, |_, query| query.candidates()).unwrap_or_default();
        candidates.into_iter().filter_map(|node| NodeRef::by_id(node).get().cloned()).collect()
    }

    /// The marker on the focused node, or null. It is null in a pause or a cutscene too.
    #[func(gd_self)]
    fn get_tip(this: Gd<Self>) -> Option<Gd<IndicatorHandle>> {
        let _call = Call::begin(&this, "get_tip")?;
        let state = &this.bind().state;
        let is_shown = !state.is_out_of_tree && state.tip.content()?.is_in_play;
        if is_shown { state.tip.link()?.handle() } else { None }
    }

    /// Locks on to what the crosshair is on, or else to a candidate in the cone within [member lock_distance],
    /// favouring the near ones and the focused one. A lock then ignores the angle. Returns false if there is nothing to lock.
    #[func(gd_self)]
    fn lock(mut this: Gd<Self>) -> bool {
        let Some(_call) = Call::begin(&this, "lock") else { return false };
        if Self::is_locked(this.clone()) {
            return true;
        }
        let has_locked = Self::look(&mut this, |picker, query| {
            // What was locked may have been freed since the update.
            picker.unlock();
            picker.lock(query)
        });
        Self::finish_lock(this, has_locked)
    }

    /// Locks on to a member of [member target_group], or to a [LockPoint3D] of one, wherever the camera is looking, and
    /// even in a cutscene. Returns false, and changes nothing, unless it is allowed and within [member lock_distance].
    #[func(gd_self)]
    fn lock_onto(mut this: Gd<Self>, node: Variant) -> bool {
        let Some(_call) = Call::begin(&this, "lock_onto") else { return false };
        let given = node_argument::<Node3D>(&node, "lock_onto", &mut this.bind_mut().diagnostics);
        let Ok(Some(node)) = given else { return false };
        let point = node.clone().try_cast::<LockPoint3D>().ok();
        let enemy = point.and_then(|point| enemy_of(&point, &this.bind().state.target_group));
        let (enemy, point) =
            enemy.map_or((node_id(&node), None), |enemy| (node_id(&enemy), Some(node_id(&node))));
        let has_locked =
            Self::look_if(&mut this, |_| true, |picker, query| picker.lock_onto(query, enemy, point));
        Self::finish_lock(this, has_locked)
    }

    /// Releases the lock. The focus follows the camera again from the next update.
    #[func(gd_self)]
    fn unlock(mut this: Gd<Self>) {
        let Some(_call) = Call::begin(&this, "unlock") else { return };
        this.bind_mut().state.picker.unlock();
        Self::apply_effects(this);
    }

    /// Whether the focus is locked on a node.
    #[func(gd_self)]
    fn is_locked(this: Gd<Self>) -> bool {
        read(&this, |Self { state, .. }| {
            state.picker.is_locked() && state.focused().get().is_some() && !state.is_out_of_tree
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
        let has_locked = Self::look(&mut this, |picker, query| picker.cycle(query, direction.to_glam()));
        Self::finish_lock(this, has_locked)
    }

    /// The point that the lock is on, or null. [method get_focused] gives its enemy.
    #[func(gd_self)]
    fn get_lock_point(this: Gd<Self>) -> NodeRef<LockPoint3D> {
        read(&this, |Self { state, .. }| {
            NodeRef::by_id(state.picker.lock_point().filter(|_| !state.is_out_of_tree))
        })
    }

    /// How far a hold has got, from 0 to 1. It is 0 when there is none.
    #[func(gd_self)]
    fn get_hold_progress(this: Gd<Self>) -> f64 {
        read(&this, |picker| picker.state.picker.hold().map_or(0.0, |hold| hold.1.into()))
    }

    /// Activates a [FocusInteractable3D] of the focused node, or with null its first that is available, without waiting for
    /// a hold. For an RPC or a touch button. Returns false, and does nothing, unless it is on offer and available.
    #[func(gd_self)]
    fn interact(mut this: Gd<Self>, #[opt(default = Optional::default())] interactable: Optional) -> bool {
        let Some(_call) = Call::begin(&this, "interact") else { return false };
        let mut bound = this.bind_mut();
        let offer =
            match node_argument::<FocusInteractable3D>(&interactable.0, "interact", &mut bound.diagnostics) {
                _ if bound.state.is_out_of_tree => return false,
                Ok(Some(node)) => Some(node_id(&node)),
                _ if interactable.0.is_nil() => None,
                _ => return false,
            };
        bound.refresh_offers();
        let has_activated = bound.state.picker.interact(offer);
        drop(bound);
        Self::apply_effects(this);
        has_activated
    }
}

impl FocusPicker {
    fn finish_lock(this: Gd<Self>, has_locked: Option<bool>) -> bool {
        let is_locked = has_locked == Some(true) && Self::is_locked(this.clone());
        Self::apply_effects(this);
        is_locked
    }
}
