//! The signals that a picker owes.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::FocusPicker;
use super::tip::Tip;
use crate::binding::{NodeRef, signals};

#[derive(Clone)]
pub enum PendingSignal {
    Focus { current: NodeRef<Node3D>, previous: NodeRef<Node3D> },
    Lock(NodeRef<Node3D>),
}

impl PendingSignal {
    fn signal(&self) -> &'static str {
        if matches!(self, Self::Lock(_)) { "lock_changed" } else { "focus_changed" }
    }

    fn arguments(&self) -> Vec<Variant> {
        match self {
            Self::Focus { current, previous } => vec![current.to_variant(), previous.to_variant()],
            Self::Lock(target) => vec![target.to_variant()],
        }
    }
}

impl FocusPicker {
    /// The tip comes first, so that handlers find it.
    pub(super) fn announce(mut this: Gd<Self>) {
        Tip::refresh(&mut this);
        if !this.is_instance_valid() {
            return;
        }
        for _ in 0..this.bind().state.pending_signals.len() {
            let mut picker = NodeRef::to(&this);
            signals::queue(move || {
                let Some(this) = picker.get_mut() else { return };
                let signal = this.bind_mut().state.pending_signals.pop_front();
                signal.map(|signal| this.emit_signal(signal.signal(), &signal.arguments()));
            });
        }
        signals::drain();
    }

    /// A picker that a handler frees is gone before its own signals have their turn, and a camera
    /// would stay locked on. So those are queued as calls of whatever is connected now.
    pub(super) fn announce_without_it(mut this: Gd<Self>) {
        let owed = std::mem::take(&mut this.bind_mut().state.pending_signals);
        for signal in owed {
            for connection in this.get_signal_connection_list(signal.signal()).iter_shared() {
                let Some(Ok(handler)) =
                    connection.get("callable").map(|handler| handler.try_to::<Callable>())
                else {
                    continue;
                };
                let flags: i64 =
                    connection.get("flags").and_then(|flags| flags.try_to().ok()).unwrap_or_default();
                let signal = signal.clone();
                signals::queue(move || match handler.is_valid() {
                    true if flags as u64 & ConnectFlags::DEFERRED.ord() != 0 => {
                        handler.call_deferred(&signal.arguments())
                    }
                    true => _ = handler.call(&signal.arguments()),
                    false => {}
                });
            }
        }
        signals::drain();
    }
}
