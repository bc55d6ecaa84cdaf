//! What can be done through a [`Link`], which neither borrows the layer nor keeps it alive.

use glam::Vec2;

use super::record::Link;
use super::signals::emit_pending_later;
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

    /// The line of its prompt that a finger at a point of the layer is on. A widget's lines are taken to be equally high.
    pub fn line_at(self, point: Vec2) -> Option<usize> {
        const FINGER_RADIUS: f32 = 8.0;
        self.with(|store, index| {
            let placement = store.layer.screen.placement(&store.layer.markers, index);
            (placement.shown && placement.rect.grown(FINGER_RADIUS).contains(point)).then_some(())?;
            let extras = store.layer.payloads[index].as_ref()?.extras.as_ref()?;
            let count = extras.prompt.as_ref()?.lines.len();
            let share = (point.y - placement.rect.min.y) / placement.rect.size().y;
            let end_of =
                |line: usize| extras.line_ends.get(line).copied().unwrap_or((line + 1) as f32 / count as f32);
            (0..count).find(|&line| share < end_of(line) || line + 1 == count)
        })?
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

    /// Returns the store, for the caller to emit its signals, unless the marker was gone already.
    pub fn remove(self) -> Option<SharedStore> {
        self.with(|store, _| store.remove(self.key)).and_then(|()| Store::find(self.layer))
    }

    /// Removes it from any thread, and without running a script.
    pub fn withdraw(self) {
        on_main_thread(move || _ = self.remove().inspect(emit_pending_later));
    }
}
