//! Steps the core's layer, and turns what happened into pending signals.

use sightline_core::view::Frame;

use super::store::{PendingSignal, Signal, Store};

impl Store {
    /// Places every marker, and notes the signals that this causes.
    pub fn step(&mut self, frame: &Frame, game_time: f32) {
        self.has_moves = false;
        self.layer.update(frame, game_time);
        self.take_events();
    }

    /// Only counts lifetimes down.
    pub fn pass_time(&mut self, game_time: f32) {
        self.layer.pass_time(game_time);
        self.take_events();
    }

    fn take_events(&mut self) {
        let events = self.layer.events.iter();
        self.pending_signals.extend(events.map(|&(key, event)| PendingSignal {
            signal: Signal::Event(event),
            key,
            handle: None,
        }));
        for key in std::mem::take(&mut self.layer.expired) {
            if let Some(index) =
                self.index_of(key).filter(|&index| !self.layer.markers.has_own_lifetime(index))
            {
                self.owner_at(index).inspect(|owner| owner.record.lock().has_expired = true);
            }
            self.remove(key);
        }
    }
}
