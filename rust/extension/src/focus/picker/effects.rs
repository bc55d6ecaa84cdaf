//! Tells the game what the core picker has done: its tip, its camera, highlights and signals.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use sightline_core::camera::ResetHold;
use sightline_core::focus::Effect;

use super::class::FocusPicker;
use super::state::Onlooker;
use crate::binding::{NodeRef, moves, run_postponed, signals};
use crate::focus::interactable::{FocusInteractable3D, PickerArgument, offers_of};
use crate::world::{PlayState, chase_camera};

impl FocusPicker {
    /// It runs scripts. The tip and the camera come first, so that handlers find them.
    pub(super) fn apply_effects(mut this: Gd<Self>) {
        if Self::apply_once(&mut this) {
            // A handler may have disabled what it activated, and paused the game before the next update.
            Self::apply_once(&mut this);
        }
    }

    /// For where no script may run.
    pub(super) fn apply_effects_later(this: &Gd<Self>) {
        this.clone().bind_mut().state.revision += 1;
        let picker = NodeRef::to(this);
        moves::after_frame(move || {
            if let Some(picker) = picker.in_tree() {
                Self::apply_effects(picker.clone());
            }
            run_postponed();
        });
    }

    /// Whether its player is in a cutscene, or under a camera that the game has made current.
    pub(super) fn is_away(&self) -> bool {
        self.state.onlooker(&self.to_gd().upcast()).is_some_and(|onlooker| onlooker.state == PlayState::Away)
    }

    /// Gives the core picker the focus's interactables as they are now.
    pub(super) fn refresh_offers(&mut self) {
        let mut offers = offers_of(&self.state.focused(), &self.state.target_group);
        if !offers.is_empty() && self.is_away() {
            offers.clear();
        }
        self.state.picker.set_offers(offers);
    }

    /// Returns whether it activated anything.
    fn apply_once(this: &mut Gd<Self>) -> bool {
        if !this.is_instance_valid() {
            return false;
        }
        let (id, node) = (this.instance_id(), this.clone().upcast());
        let mut bound = this.bind_mut();
        bound.refresh_offers();
        let state = &mut bound.state;
        let is_idle = state.picker.focus().is_none()
            && state.picker.effects.is_empty()
            && state.tip.link().is_none()
            && state.picker.hints().next().is_none()
            && state.hints.links().next().is_none();
        if is_idle && state.held_camera.is_none() && state.locked_camera.is_none() {
            return false;
        }
        let onlooker = state.onlooker(&node);
        bound.direct_camera(onlooker.as_ref());
        drop(bound);
        Self::refresh_tip(this);
        if !this.is_instance_valid() {
            return false;
        }

        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        let effects = std::mem::take(&mut state.picker.effects);
        state.revision += u64::from(!effects.is_empty());
        state.pending_signals.extend(effects.iter().filter(|effect| own_signal(effect).is_some()));
        let offered = Vec::from_iter(state.picker.offers().iter().map(|offer| offer.node));
        let is_on_screen = state.last_camera.get().is_some_and(|camera| camera.is_current());
        drop(bound);
        for &effect in &effects {
            Self::queue_signals(this, effect);
        }
        let withdrawn = effects
            .iter()
            .filter_map(|effect| if let Effect::Withdrawn(node) = effect { Some(*node) } else { None });
        for (node, is_viewing) in
            withdrawn.map(|node| (node, false)).chain(offered.into_iter().map(|node| (node, is_on_screen)))
        {
            if let Some(node) = NodeRef::<FocusInteractable3D>::by_id(node).get() {
                FocusInteractable3D::set_viewer(node.clone(), id, is_viewing && id.lookup_validity());
            }
        }
        signals::drain();
        effects.iter().any(|effect| matches!(effect, Effect::Activated(_) | Effect::Refused(_)))
    }

    fn queue_signals(this: &Gd<Self>, effect: Effect) {
        type Emit = fn(&mut Gd<FocusInteractable3D>, PickerArgument);
        let (node, emit): (_, Emit) = match effect {
            Effect::FocusChanged { .. } | Effect::LockChanged(_) => {
                return signals::queue_on(this, Self::emit_pending);
            }
            Effect::Offered(node) => (node, |node, picker| node.signals().focus_entered().emit(picker)),
            Effect::Withdrawn(node) => (node, |node, picker| node.signals().focus_exited().emit(picker)),
            Effect::HoldStarted(node) => (node, |node, picker| node.signals().hold_started().emit(picker)),
            Effect::HoldCanceled(node) => (node, |node, picker| node.signals().hold_canceled().emit(picker)),
            Effect::Refused(node) => (node, |node, picker| node.signals().refused().emit(picker)),
            Effect::Activated(node) => (node, |node, picker| node.signals().activated().emit(picker)),
        };
        let (node, picker) = (
            NodeRef::<FocusInteractable3D>::by_id(node),
            PickerArgument(NodeRef::to(&this.clone().upcast())),
        );
        if let Some(node) = node.get() {
            signals::queue_on(node, move |node| emit(node, picker));
        }
        if matches!(effect, Effect::Activated(_)) {
            signals::queue_on(this, move |this| this.signals().interacted().emit(node.get()));
        }
    }

    fn emit_pending(this: &mut Gd<Self>) {
        let pending = this.bind_mut().state.pending_signals.pop_front();
        if let Some((name, arguments)) = pending.as_ref().and_then(own_signal) {
            this.emit_signal(name, &arguments);
        }
    }

    /// A picker that a handler frees is gone before its own signals have their turn, and a camera
    /// would stay locked on. So those are queued as calls of whatever is connected now.
    pub(super) fn emit_pending_without_it(mut this: Gd<Self>) {
        let pending = std::mem::take(&mut this.bind_mut().state.pending_signals);
        for effect in pending {
            let Some((name, _)) = own_signal(&effect) else { continue };
            for connection in this.get_signal_connection_list(name).iter_shared() {
                let Some(Ok(handler)) =
                    connection.get("callable").map(|handler| handler.try_to::<Callable>())
                else {
                    continue;
                };
                let flags: i64 =
                    connection.get("flags").and_then(|flags| flags.try_to().ok()).unwrap_or_default();
                signals::queue(move || match own_signal(&effect).filter(|_| handler.is_valid()) {
                    Some((_, arguments)) if flags as u64 & ConnectFlags::DEFERRED.ord() != 0 => {
                        handler.call_deferred(&arguments)
                    }
                    Some((_, arguments)) => _ = handler.call(&arguments),
                    None => {}
                });
            }
        }
        signals::drain();
    }

    /// Holds back the resets of the player's camera, and has it follow the lock.
    fn direct_camera(&mut self, onlooker: Option<&Onlooker>) {
        let (id, state) = (self.base().instance_id(), &mut self.state);
        let camera =
            onlooker.and_then(|onlooker| onlooker.player.as_ref()).map(|player| player.camera.instance_id());
        let hold = match state.picker.hold() {
            Some(_) => ResetHold::Stop,
            None if state.picker.is_aimed_at_prompt() && !state.is_paused => ResetHold::Wait,
            None => ResetHold::None,
        };
        let held = camera.filter(|_| hold != ResetHold::None);
        let before = std::mem::replace(&mut state.held_camera, held).filter(|&before| Some(before) != held);
        for (camera, hold) in [(before, ResetHold::None), (held, hold)] {
            if let Some(camera) = camera.and_then(chase_camera) {
                camera.hold_resets(id, hold);
            }
        }

        let locked = state
            .picker
            .lock_point()
            .or(state.picker.focus())
            .filter(|_| state.lock_camera && state.picker.is_locked());
        let target = NodeRef::<Node3D>::by_id(locked);
        let now = camera.zip(target.id());
        let before = std::mem::replace(&mut state.locked_camera, now);
        if before == now {
            return;
        }
        if let Some((camera, node)) = before.and_then(|(camera, node)| Some((chase_camera(camera)?, node))) {
            camera.follow_lock(None, Some(node));
        }
        if let Some(camera) = now.and_then(|(camera, _)| chase_camera(camera)) {
            camera.follow_lock(target.get().cloned(), None);
        }
    }
}

/// The name and arguments of the picker's own signal for an effect. A node that has been freed is null.
fn own_signal(effect: &Effect) -> Option<(&'static str, Vec<Variant>)> {
    let node = |id| NodeRef::<Node3D>::by_id(id).to_variant();
    match *effect {
        Effect::FocusChanged { current, previous } => {
            Some(("focus_changed", vec![node(current), node(previous)]))
        }
        Effect::LockChanged(target) => Some(("lock_changed", vec![node(target)])),
        _ => None,
    }
}
