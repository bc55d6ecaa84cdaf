//! The signals that a picker owes.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use sightline_core::focus::Change;

use super::FocusPicker;
use crate::binding::{NodeRef, signals};

type PendingSignal = Change<NodeRef<Node3D>>;

fn name_of(signal: &PendingSignal) -> &'static str {
    if matches!(signal, Change::Lock(_)) { "lock_changed" } else { "focus_changed" }
}

fn arguments_of(signal: &PendingSignal) -> Vec<Variant> {
    match signal {
        Change::Focus { current, previous } => vec![current.to_variant(), previous.to_variant()],
        Change::Lock(target) => vec![target.to_variant()],
    }
}

impl FocusPicker {
    /// The tip comes first, so that handlers find it.
    pub(super) fn announce(mut this: Gd<Self>) {
        if this.is_instance_valid() {
            this.bind_mut().state.end_stale_hold();
        }
        Self::refresh_tip(&mut this);
        if !this.is_instance_valid() {
            return;
        }
        for _ in 0..this.bind().state.selection.changes.len() {
            signals::queue_on(&this, |this| {
                let signal = this.bind_mut().state.selection.changes.pop_front();
                match signal {
                    Some(Change::Focus { current, previous }) => {
                        this.signals().focus_changed().emit(current.get(), previous.get())
                    }
                    Some(Change::Lock(target)) => this.signals().lock_changed().emit(target.get()),
                    None => {}
                }
            });
        }
        Self::refresh_offers(&mut this);
        signals::drain();
    }

    /// A picker that a handler frees is gone before its own signals have their turn, and a camera
    /// would stay locked on. So those are queued as calls of whatever is connected now.
    pub(super) fn announce_without_it(mut this: Gd<Self>) {
        let owed = std::mem::take(&mut this.bind_mut().state.selection.changes);
        for signal in owed {
            for connection in this.get_signal_connection_list(name_of(&signal)).iter_shared() {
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
                        handler.call_deferred(&arguments_of(&signal))
                    }
                    true => _ = handler.call(&arguments_of(&signal)),
                    false => {}
                });
            }
        }
        signals::drain();
    }
}
