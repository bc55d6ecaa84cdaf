//! The signals that a layer and its handles owe, emitted once nothing is borrowed.

use std::cell::LazyCell;
use std::rc::Rc;

use godot::prelude::*;

use super::IndicatorHandle;
use super::layer_host::LAYERS;
use super::store::SharedStore;
use crate::support::defer;

const NEWS_KEPT: usize = 1024;

pub enum News {
    Added,
    Removed,
    Shown(bool),
    Clamped(bool),
}

/// Emits what is owed, one at a time, so that what a handler causes is still told in order.
pub fn announce(shared: &SharedStore) {
    // A turning camera changes hundreds of markers in a crowd, and making a name takes a lock.
    let shown_changed = LazyCell::new(|| StringName::from("shown_changed"));
    let clamped_changed = LazyCell::new(|| StringName::from("clamped_changed"));
    loop {
        let Ok(mut store) = shared.try_borrow_mut() else { return };
        let Some((key, mut handle, news)) = store.news.pop_front() else {
            // A crowd that appears at once would leave a long queue behind for good.
            return store.news.shrink_to(NEWS_KEPT);
        };
        let (layer_id, is_valid) = (store.layer, store.index_of(key).is_some());
        drop(store);
        let tell_layer = |signal: &str, handle: &Gd<IndicatorHandle>| {
            if let Some(mut layer) = layer_id.and_then(|id| Gd::<Object>::try_from_instance_id(id).ok()) {
                layer.emit_signal(signal, &[handle.to_variant()]);
            }
        };

        match news {
            News::Added => tell_layer("indicator_added", &handle),
            News::Removed => {
                handle.emit_signal("removed", &[]);
                tell_layer("indicator_removed", &handle);
            }
            News::Shown(shown) if is_valid => _ = handle.emit_signal(&*shown_changed, vslice![shown]),
            News::Clamped(clamped) if is_valid => _ = handle.emit_signal(&*clamped_changed, vslice![clamped]),
            News::Shown(_) | News::Clamped(_) => {}
        }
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
