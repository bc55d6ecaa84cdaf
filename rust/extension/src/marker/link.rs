//! What can be done through a [`Link`], which neither borrows the layer nor keeps it alive.

use super::record::Link;
use super::signals::announce_later;
use super::store::{SharedStore, Store};
use crate::binding::on_main_thread;

impl Link {
    #[inline]
    pub(super) fn with<R>(self, act: impl FnOnce(&mut Store, usize) -> R) -> Option<R> {
        let shared = Store::find(self.layer)?;
        let mut store = shared.try_borrow_mut().ok()?;
        store.index_of(self.key).map(|index| act(&mut store, index))
    }

    /// What a script is told. A marker that is removed or away gives the default.
    pub fn query<R: Default>(self, act: impl FnOnce(&Store, usize) -> R) -> R {
        Store::wake(self.layer);
        self.with(|store, index| store.is_present(index).then(|| act(store, index)))
            .flatten()
            .unwrap_or_default()
    }

    /// Whether it has not been removed. It may be away.
    pub fn is_alive(self) -> bool {
        self.with(|_, _| {}).is_some()
    }

    pub fn age(self) -> Option<f64> {
        self.with(|store, index| store.layer.markers.age(index))
    }

    pub fn set_age(self, seconds: f64) {
        self.with(|store, index| store.layer.markers.set_age(index, seconds));
    }

    pub fn set_away(self, is_away: bool) {
        self.with(|store, index| store.set_away(index, is_away));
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
