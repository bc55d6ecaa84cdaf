//! The one queue through which every signal goes, so that no handler runs inside another.

use std::mem::ManuallyDrop;

use godot::prelude::*;
use sightline_core::queue::Queue;

use super::NodeRef;

thread_local! {
    // The main thread ends after the engine, when nothing of the engine's can be dropped.
    static QUEUE: ManuallyDrop<Queue> = ManuallyDrop::default();
}

/// `emission` emits one signal. By the time it runs, its object may have been freed.
pub fn queue(emission: impl FnOnce() + 'static) {
    QUEUE.with(|queue| queue.push(emission));
}

/// The same, unless the node has been freed by then.
pub fn queue_on<T: Inherits<Node>>(node: &Gd<T>, emission: impl FnOnce(&mut Gd<T>) + 'static) {
    let mut node = NodeRef::to(node);
    queue(move || _ = node.get_mut().map(emission));
}

pub fn emit(emission: impl FnOnce() + 'static) {
    queue(emission);
    drain();
}

/// Nothing may be bound or borrowed.
pub fn drain() {
    if QUEUE.with(|queue| queue.drain()).is_err() {
        godot_error!(
            "Sightline: handlers are causing each other's signals without end. The rest were dropped."
        );
    }
}
