//! Signal connections that end when their owner is dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use godot::prelude::*;

use super::{any_thread_callable, is_in_editor, is_main_thread};

pub struct Connection {
    source: InstanceId,
    signal: StringName,
    callable: Callable,
}

impl Connection {
    pub fn new<T: Inherits<Object>>(
        source: &Gd<T>,
        signal: &str,
        mut handler: impl FnMut(&[&Variant]) + 'static,
    ) -> Self {
        Self::with(source, signal.into(), Callable::from_fn("sightline", move |arguments| handler(arguments)))
    }

    /// For a signal that any thread may emit.
    pub fn from_any_thread<T: Inherits<Object>>(
        source: &Gd<T>,
        signal: &str,
        handler: impl FnMut(&[&Variant]) + Send + Sync + 'static,
    ) -> Self {
        Self::with(source, signal.into(), any_thread_callable(handler))
    }

    pub fn unless_made<T: Inherits<Object>>(
        source: &Gd<T>,
        signal: &str,
        callable: &Callable,
    ) -> Option<Self> {
        let signal = StringName::from(signal);
        let is_made = source.upcast_ref::<Object>().is_connected(&signal, callable);
        (!is_made).then(|| Self::with(source, signal, callable.clone()))
    }

    fn with<T: Inherits<Object>>(source: &Gd<T>, signal: StringName, callable: Callable) -> Self {
        let mut object = source.clone().upcast::<Object>();
        if is_in_editor() {
            // There godot-rust keeps a list of every connection made through `connect`, and warns of
            // it on exit. These need no such care, since a reload drops their owners first.
            object.call("connect", &[signal.to_variant(), callable.to_variant()]);
        } else {
            object.connect(&signal, &callable);
        }
        Self { source: source.instance_id(), signal, callable }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let Ok(mut source) = Gd::<Object>::try_from_instance_id(self.source) else { return };
        if !is_main_thread() {
            source.call_deferred("disconnect", vslice![self.signal, self.callable]);
        } else if source.is_connected(&self.signal, &self.callable) {
            source.disconnect(&self.signal, &self.callable);
        }
    }
}

/// A flag that signals raise, so that whatever is derived from their sources is kept and not polled.
pub struct Watch {
    /// Resources may change on any thread.
    stale: Arc<AtomicBool>,
    raise: Option<Callable>,
    connections: Vec<Connection>,
}

impl Default for Watch {
    fn default() -> Self {
        Self { stale: Arc::new(AtomicBool::new(true)), raise: None, connections: Vec::new() }
    }
}

impl Watch {
    /// True at first and after any signal. The caller then derives anew, and names its sources again.
    #[inline]
    pub fn take_stale(&mut self) -> bool {
        let is_stale = self.is_stale();
        if is_stale {
            self.stale.store(false, Ordering::Relaxed);
            self.connections.clear();
        }
        is_stale
    }

    pub fn is_stale(&self) -> bool {
        self.stale.load(Ordering::Relaxed)
    }

    pub fn invalidate(&self) {
        self.stale.store(true, Ordering::Relaxed);
    }

    pub fn on<T: Inherits<Object>>(&mut self, source: &Gd<T>, signal: &str) {
        let raise = self.raise.get_or_insert_with(|| {
            let stale = self.stale.clone();
            any_thread_callable(move |_| stale.store(true, Ordering::Relaxed))
        });
        self.connections.extend(Connection::unless_made(source, signal, raise));
    }

    pub fn on_change<T: Inherits<Object>>(&mut self, resource: &Option<Gd<T>>) {
        if let Some(resource) = resource {
            self.on(resource, "changed");
        }
    }
}

/// A number that is never 0, and never given twice: for telling whether what was derived is still current.
pub fn next_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(1);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
}
