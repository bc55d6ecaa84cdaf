//! A set of markers together with its views.

use std::collections::BTreeMap;

use crate::lanes::keep_items;
use crate::marker::{Key, MarkerSet};
use crate::view::dial::Dial;
use crate::view::{Event, Frame, ScreenView};

/// `T` is whatever the owner keeps for each marker.
pub struct Layer<T> {
    pub markers: MarkerSet,
    pub screen: ScreenView,
    /// By whatever number the owner knows each by.
    pub dials: BTreeMap<i64, Dial>,
    /// By index. None for a hole.
    pub payloads: Vec<Option<T>>,
    /// What changed in the last update.
    pub events: Vec<(Key, Event)>,
    /// The markers whose lifetime ended in it. They are the owner's to remove.
    pub expired: Vec<Key>,
}

impl<T> Default for Layer<T> {
    fn default() -> Self {
        Self {
            markers: MarkerSet::default(),
            screen: ScreenView::default(),
            dials: BTreeMap::new(),
            payloads: Vec::new(),
            events: Vec::new(),
            expired: Vec::new(),
        }
    }
}

impl<T> Layer<T> {
    /// Indices may change here, and in [`Self::update`].
    pub fn add(&mut self, payload: T) -> Key {
        self.compact_if_sparse();
        self.payloads.push(Some(payload));
        self.markers.add()
    }

    /// If it is drawn, it stays until it has faded out. Its payload is dropped then.
    pub fn remove(&mut self, key: Key) {
        if let Some(index) = self.markers.index_of_alive(key) {
            self.markers.retire(index);
            self.despawn_unless_drawn(index);
        }
    }

    /// The markers that [`ScreenView::unmeasured`] names must have been given their shapes.
    /// `game_time` is what counts against lifetimes.
    pub fn update(&mut self, frame: &Frame, game_time: f32) {
        self.compact_if_sparse();
        self.events.clear();
        self.expired.clear();
        self.screen.update(&mut self.markers, frame, &mut self.events);
        self.dials.values_mut().for_each(|dial| dial.update(&self.markers, frame));
        self.markers.pass_time(game_time, |key| self.expired.push(key));
        if self.markers.has_retired() {
            for index in 0..self.payloads.len() {
                if !self.markers.is_alive(index) && self.payloads[index].is_some() {
                    self.despawn_unless_drawn(index);
                }
            }
        }
    }

    /// An update that places nothing.
    pub fn pass_time(&mut self, game_time: f32) {
        self.events.clear();
        self.expired.clear();
        self.markers.pass_time(game_time, |key| self.expired.push(key));
    }

    fn despawn_unless_drawn(&mut self, index: usize) {
        if !self.screen.is_drawn(index) && !self.dials.values().any(|dial| dial.is_drawn(index)) {
            self.markers.despawn(index);
            self.payloads[index] = None;
        }
    }

    fn compact_if_sparse(&mut self) {
        if let Some(kept) = self.markers.compact_if_sparse() {
            keep_items(&mut self.payloads, &kept);
            self.screen.keep(&kept);
            self.dials.values_mut().for_each(|dial| dial.keep(&kept));
        }
    }
}
