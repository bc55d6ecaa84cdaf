//! What a picker offers of the focused node, and activating that.

use godot::prelude::*;

use super::FocusPicker;
use super::interactable::{FocusInteractable3D, PickerArgument, interactables_of};
use super::state::PickerState;
use crate::binding::{NodeRef, lineage, signals};

type Offer = NodeRef<FocusInteractable3D>;

impl PickerState {
    /// A node that a handler has just given to `queue_free()` has none, so that it is not picked up twice.
    pub fn offers(&self) -> Vec<Gd<FocusInteractable3D>> {
        let Some(node) = self.selection.focused().get() else { return Vec::new() };
        let mut offers = interactables_of(node, &self.target_group);
        if !offers.is_empty() && lineage(node.clone().upcast()).any(|node| node.is_queued_for_deletion()) {
            offers.clear();
        }
        offers
    }

    pub fn hold_progress(&self) -> f32 {
        self.listener.held.as_ref().map_or(0.0, |held| held.hold.progress())
    }

    pub fn end_stale_hold(&mut self) {
        let Some(held) = &self.listener.held else { return };
        let is_offered = held.interactable.get().is_some_and(|held| self.offers().contains(held));
        self.listener.held.take_if(|_| !is_offered);
    }
}

impl FocusPicker {
    /// Returns false, and does nothing, unless it is on offer.
    pub(super) fn activate(this: Gd<Self>, offer: &Offer) -> bool {
        let is_offered =
            |offer: &&Gd<_>| !this.bind().state.is_away && this.bind().state.offers().contains(offer);
        let Some(node) = offer.in_tree().filter(is_offered) else { return false };
        let (picker, offer) = (PickerArgument(NodeRef::to(&this.clone().upcast())), offer.clone());
        signals::queue_on(node, move |node| node.signals().activated().emit(picker));
        signals::queue_on(&this, move |this| this.signals().interacted().emit(offer.get()));
        signals::drain();
        true
    }

    /// Returns what the hold was for, once it is complete.
    pub(super) fn step_hold(&mut self, delta: f32) -> Option<Offer> {
        self.state.end_stale_hold();
        let done = self.state.listener.held.take_if(|held| {
            held.interactable.get().is_some_and(|node| held.hold.step(delta, node.bind().state.hold_time))
        });
        done.map(|held| held.interactable)
    }

    /// Queues the signals of the interactables that have come and gone, and then lights them, which may run scripts.
    pub(super) fn refresh_offers(this: &mut Gd<Self>) {
        let (id, picker) = (this.instance_id(), PickerArgument(NodeRef::to(&this.clone().upcast())));
        let mut bound = this.bind_mut();
        let now: Vec<Offer> = bound.state.offers().iter().map(NodeRef::to).collect();
        let mut before = std::mem::replace(&mut bound.state.offered, now.clone());
        let is_on_screen = bound.state.last_camera.get().is_some_and(|camera| camera.is_current());
        drop(bound);
        let came: Vec<_> = now.iter().filter(|offer| !before.contains(offer)).collect();
        before.retain(|offer| !now.contains(offer));
        for (node, picker) in before.iter().filter_map(NodeRef::get).map(|node| (node, picker.clone())) {
            signals::queue_on(node, move |node| node.signals().focus_exited().emit(picker));
        }
        for (node, picker) in came.into_iter().filter_map(NodeRef::get).map(|node| (node, picker.clone())) {
            signals::queue_on(node, move |node| node.signals().focus_entered().emit(picker));
        }
        for (offers, is_viewing) in [(before, false), (now, is_on_screen)] {
            for node in offers.iter().filter_map(NodeRef::get) {
                FocusInteractable3D::set_viewer(node.clone(), id, is_viewing && id.lookup_validity());
            }
        }
    }
}
