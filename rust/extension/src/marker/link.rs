//! The way to a marker, which neither borrows the layer nor keeps it alive.

use godot::prelude::*;
use sightline_core::indicator::{Key, Marker};

use crate::binding::{Stored, is_main_thread, on_main_thread, postpone, refuse};
use crate::indicator::IndicatorHandle;
use crate::marker::signals::announce_later;
use crate::marker::store::{SharedStore, Store};

/// It leads nowhere on any thread but the main one.
#[derive(Clone, Copy)]
pub struct Link {
    pub layer: InstanceId,
    pub key: Key,
}

impl Link {
    #[inline]
    fn with<R>(self, act: impl FnOnce(&mut Store, usize) -> R) -> Option<R> {
        let shared = Store::find(self.layer)?;
        let mut store = shared.try_borrow_mut().ok()?;
        store.index_of(self.key).map(|index| act(&mut store, index))
    }

    /// What a script is told. A marker that is removed or away gives the default.
    pub fn query<R: Default>(self, act: impl FnOnce(&Store, usize) -> R) -> R {
        self.with(|store, index| store.is_present(index).then(|| act(store, index)))
            .flatten()
            .unwrap_or_default()
    }

    /// Returns false if the marker has been removed.
    #[inline]
    pub fn change(self, act: impl FnOnce(&mut Store, usize)) -> bool {
        self.with(act).is_some()
    }

    /// Whether it has not been removed. It may be away.
    pub fn is_alive(self) -> bool {
        self.change(|_, _| {})
    }

    pub fn handle(self) -> Option<Gd<IndicatorHandle>> {
        self.with(|store, index| store.handle_at(index).cloned())?
    }

    pub fn set_away(self, is_away: bool) {
        self.change(|store, index| store.set_away(index, is_away));
    }

    /// Returns the store, for the caller to announce it, unless the marker was gone already.
    pub fn remove(self) -> Option<SharedStore> {
        self.with(|store, _| store.remove(self.key)).and_then(|()| Store::find(self.layer))
    }

    /// Removes it from any thread, and without running a script.
    pub fn withdraw(self) {
        on_main_thread(move || _ = self.remove().inspect(announce_later));
    }
}

/// The one property that the handle does not keep, since it counts down in the store.
pub struct Lifetime {
    link: Link,
    written: f32,
}

impl Lifetime {
    pub fn of(link: Link) -> Self {
        Self { link, written: 0.0 }
    }

    pub fn apply(&self, marker: &mut Marker) {
        marker.lifetime = self.written;
    }
}

impl Stored<f64> for Lifetime {
    fn read(&self) -> f64 {
        if !is_main_thread() {
            let layer = self.link.layer;
            postpone(move || refuse::<IndicatorHandle>("lifetime", layer));
        }
        self.link.query(|store, index| store.field.markers[index].lifetime.into())
    }

    fn write(&mut self, seconds: f64) -> bool {
        self.written = seconds as f32;
        self.link.with(|store, index| store.field.markers[index].lifetime) != Some(self.written)
    }
}
