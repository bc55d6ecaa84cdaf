//! The signals that a layer and its handles owe, kept until nothing is borrowed.

use std::cell::LazyCell;
use std::rc::Rc;

use godot::prelude::*;

use crate::binding::{defer, run_postponed, signals};
use crate::indicator::{IndicatorHandle, Link};
use crate::marker::store::SharedStore;
use crate::view::layer::lifecycle::LAYERS;

pub enum PendingSignal {
    Added,
    Removed,
    Shown(bool),
    Clamped(bool),
}

/// Emits what is owed.
pub fn announce(shared: &SharedStore) {
    let Ok(mut store) = shared.try_borrow_mut() else { return };
    let (owed, layer) = (std::mem::take(&mut store.pending_signals), store.layer);
    drop(store);
    // A turning camera changes hundreds of markers in a crowd, and making a name takes a lock.
    let names = Rc::new(LazyCell::new(|| ["shown_changed", "clamped_changed"].map(StringName::from)));
    for (key, mut handle, signal) in owed {
        let names = names.clone();
        signals::queue(move || {
            let is_alive = || layer.is_some_and(|layer| Link { layer, key }.is_alive());
            match signal {
                PendingSignal::Added => tell(layer, "indicator_added", &handle),
                PendingSignal::Removed => {
                    handle.emit_signal("removed", &[]);
                    tell(layer, "indicator_removed", &handle);
                }
                PendingSignal::Shown(shown) if is_alive() => {
                    _ = handle.emit_signal(&names[0], vslice![shown])
                }
                PendingSignal::Clamped(clamped) if is_alive() => {
                    _ = handle.emit_signal(&names[1], vslice![clamped])
                }
                PendingSignal::Shown(_) | PendingSignal::Clamped(_) => {}
            }
        });
    }
    run_postponed();
    signals::drain();
}

fn tell(layer: Option<InstanceId>, signal: &str, handle: &Gd<IndicatorHandle>) {
    if let Some(mut layer) = layer.and_then(|id| Gd::<Object>::try_from_instance_id(id).ok()) {
        layer.emit_signal(signal, &[handle.to_variant()]);
    }
}

/// For what happens as a node enters or leaves the tree. The engine takes no other change then, so
/// a handler that added a node would fail, and one that freed a node could crash it.
pub fn announce_later(shared: &SharedStore) {
    if std::mem::replace(&mut shared.borrow_mut().is_announcement_queued, true) {
        return;
    }
    let store = Rc::downgrade(shared);
    defer(move || {
        let Some(shared) = store.upgrade() else { return };
        shared.borrow_mut().is_announcement_queued = false;
        // A layer that is out of the tree may outlast the game, and the engine makes its last
        // deferred calls after the classes have been unregistered.
        if shared.borrow().layer.is_some_and(|layer| LAYERS.with(|layers| layers.has_id(layer))) {
            announce(&shared);
        }
    });
}
