//! The signals of a layer and its handles.

use godot::prelude::*;
use sightline_core::view::Event;

use super::class::IndicatorLayer;
use crate::marker::{IndicatorHandle, SharedStore, Signal, Store, emit_pending};

impl IndicatorLayer {
    pub fn store(this: &Gd<Self>) -> SharedStore {
        Store::open(this.instance_id_unchecked(), emit)
    }

    /// Emits the pending signals.
    pub fn emit_pending(this: &Gd<Self>) {
        emit_pending(&Self::store(this));
    }
}

fn emit(layer: Option<InstanceId>, handle: Gd<RefCounted>, signal: Signal) {
    let Ok(handle) = handle.try_cast::<IndicatorHandle>() else { return };
    // A handler of the handle's may free it.
    let layer = || Gd::<IndicatorLayer>::try_from_instance_id(layer?).ok();
    match signal {
        Signal::Added => _ = layer().inspect(|layer| layer.signals().indicator_added().emit(&handle)),
        Signal::Removed => {
            handle.signals().removed().emit();
            layer().inspect(|layer| layer.signals().indicator_removed().emit(&handle));
        }
        Signal::Event(Event::Shown(shown)) => handle.signals().shown_changed().emit(shown),
        Signal::Event(Event::Clamped(clamped)) => handle.signals().clamped_changed().emit(clamped),
    }
}
