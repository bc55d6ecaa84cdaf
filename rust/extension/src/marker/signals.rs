//! Emits the pending signals of a layer and its handles, once nothing is borrowed.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use godot::prelude::*;
use sightline_core::view::Event;

use super::store::{PendingSignal, SharedStore, Signal, Store};
use crate::binding::{run_postponed, signals};
use crate::world::ffi;

/// The signals of a handle that may be asked after in every frame.
#[derive(Clone, Copy)]
pub enum Frequent {
    Changed,
    Shown,
    Clamped,
    Removed,
}

thread_local! {
    // Dropped by `forget_signal_names`, since the main thread ends after the engine.
    static NAMES: ManuallyDrop<RefCell<Option<[StringName; 4]>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// Emitting a signal that nobody hears costs ten times as much as asking. For the main thread.
#[inline]
pub fn has_listener(handle: InstanceId, signal: Frequent) -> bool {
    NAMES.with(|names| {
        let mut names = names.borrow_mut();
        let names = names.get_or_insert_with(|| {
            ["changed", "shown_changed", "clamped_changed", "removed"].map(StringName::from)
        });
        ffi::has_connections(handle, &names[signal as usize])
    })
}

/// Whether anything listens to what an update may say of one of the next few markers. The cursor stops at that one.
pub fn is_watched(store: &Store, cursor: &mut usize) -> bool {
    const MARKERS_IN_A_TURN: usize = 8;
    let count = store.layer.payloads.len();
    (0..count.min(MARKERS_IN_A_TURN)).any(|_| {
        let is_watched = store.owner_at(*cursor % count).is_some_and(|owner| {
            let signals = [Frequent::Shown, Frequent::Clamped, Frequent::Removed];
            signals.into_iter().any(|signal| has_listener(owner.handle.instance_id_unchecked(), signal))
        });
        *cursor = (*cursor + usize::from(!is_watched)) % count;
        is_watched
    })
}

pub fn forget_signal_names() {
    NAMES.with(|names| names.take());
}

/// Emits the pending signals.
pub fn emit_pending(shared: &SharedStore) {
    let Ok(mut store) = shared.try_borrow_mut() else { return };
    let (pending, layer, emit) = (std::mem::take(&mut store.pending_signals), store.id, store.emitter);
    drop(store);
    if !pending.is_empty() {
        let store = Rc::downgrade(shared);
        signals::queue(move || {
            for PendingSignal { signal, key, handle } in pending {
                let hearer = || {
                    let store = store.upgrade()?;
                    let store: &Store = &store.borrow();
                    let handle = &store.owner_at(store.index_of(key)?)?.handle;
                    let name = if matches!(signal, Signal::Event(Event::Shown(_))) {
                        Frequent::Shown
                    } else {
                        Frequent::Clamped
                    };
                    has_listener(handle.instance_id_unchecked(), name).then(|| handle.clone())
                };
                handle.or_else(hearer).into_iter().for_each(|handle| emit(layer, handle, signal));
            }
        });
    }
    run_postponed();
    signals::drain();
}

/// For what happens as a node enters or leaves the tree. The engine takes no other change then, so
/// a handler that added a node would fail, and one that freed a node could crash it.
pub fn emit_pending_later(shared: &SharedStore) {
    let mut store = shared.borrow_mut();
    let Some(Ok(mut layer)) =
        store.id.filter(|_| !store.is_emit_queued).map(Gd::<Node>::try_from_instance_id)
    else {
        return;
    };
    store.is_emit_queued = true;
    let store = Rc::downgrade(shared);
    layer.run_deferred_gd(move |layer| {
        let Some(shared) = store.upgrade() else { return };
        shared.borrow_mut().is_emit_queued = false;
        // A layer that is out of the tree may outlast the game, and the engine makes its last
        // deferred calls after the classes have been unregistered.
        if layer.is_instance_valid() && layer.is_inside_tree() {
            emit_pending(&shared);
        }
    });
}
