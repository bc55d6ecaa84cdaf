use glam::{Vec2, Vec3A};
use slotmap::SlotMap;

use crate::draw::paint::part_at;
use crate::geometry::{Rect, View};
use crate::indicator::{Footprint, Layout, Life, Marker, Placement, Style};
use crate::marker::state::Claim;
use crate::sort::{Sorter, farthest_first};
use crate::view::declutter::seating::Overlap;

pub const MAX_MARKERS: usize = 250_000;

slotmap::new_key_type! {
    /// Names one marker for good: no later marker gets the same key.
    pub struct Key;
}

/// What the engine says of one update.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame<'a> {
    /// With none, nothing is shown.
    pub view: Option<View>,
    pub size: Vec2,
    pub distance_origin: Vec3A,
    pub edge_margin: f32,
    pub keep_out: &'a [Rect],
    /// 0: all.
    pub max_shown: usize,
    pub delta: f32,
    /// The time that counts against lifetimes.
    pub unpaused_delta: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Shown(bool),
    Clamped(bool),
    /// Its lifetime is over. It is the owner's to remove.
    Expired,
}

/// Every marker of a layer, in parallel arrays, in the order of their creation.
///
/// `T` is whatever the owner keeps for each. Removal leaves a hole, and holes are closed in bulk,
/// so that removing costs the same at any size and ties in draw order never change.
pub struct Field<T> {
    pub styles: Vec<Style>,
    pub markers: Vec<Marker>,
    pub placements: Vec<Placement>,
    pub footprints: Vec<Option<Box<Footprint>>>,
    pub payloads: Vec<Option<T>>,
    pub keys: Vec<Key>,
    /// What changed in the last update.
    pub events: Vec<(Key, Event)>,
    pub(crate) claims: Vec<Claim>,
    pub(crate) overlap: Overlap,
    pub(crate) sorter: Sorter,
    pub(crate) sight_cursor: usize,
    indices: SlotMap<Key, u32>,
    alive: usize,
}

impl<T> Default for Field<T> {
    fn default() -> Self {
        Self {
            styles: Vec::new(),
            markers: Vec::new(),
            placements: Vec::new(),
            footprints: Vec::new(),
            payloads: Vec::new(),
            keys: Vec::new(),
            events: Vec::new(),
            claims: Vec::new(),

            overlap: Overlap::default(),
            sorter: Sorter::default(),
            sight_cursor: 0,
            indices: SlotMap::default(),
            alive: 0,
        }
    }
}

impl<T> Field<T> {
    /// How many markers have not been removed.
    pub fn count(&self) -> usize {
        self.alive
    }

    /// Indices change when a marker is added and on an update; keys never do.
    pub fn add(&mut self, marker: Marker, payload: T) -> Key {
        self.compact_if_sparse();
        let key = self.indices.insert(self.markers.len() as u32);
        self.markers.push(marker);
        self.placements.push(Placement::default());
        self.footprints.push(None);
        self.payloads.push(Some(payload));
        self.claims.push(Claim::default());
        self.keys.push(key);
        self.alive += 1;
        key
    }

    /// Finds a marker that is alive or still fading out.
    pub fn index_of(&self, key: Key) -> Option<usize> {
        self.indices.get(key).map(|&index| index as usize)
    }

    pub fn index_of_alive(&self, key: Key) -> Option<usize> {
        self.index_of(key).filter(|&index| self.markers[index].life == Life::Alive)
    }

    /// If it is on screen, it stays until it has faded out. Its payload is dropped then.
    pub fn remove(&mut self, key: Key) {
        let Some(index) = self.index_of_alive(key) else { return };
        self.alive -= 1;
        self.markers[index].life = Life::Fading;
        if self.placements[index].alpha == 0.0 {
            self.bury(index);
        }
    }

    /// `lay_out` is given a marker's payload, style and distance. It is asked only about markers
    /// that need a layout or show their distance, and only once they might be seen.
    pub fn update(&mut self, frame: &Frame, lay_out: impl FnMut(&mut T, &Marker, &Style, f32) -> Layout) {
        self.compact_if_sparse();
        self.place(frame, lay_out);
        self.resolve_overlap(frame);
        self.settle(frame);
    }

    /// Of the shown markers whose index `counts`, the one that is on top at a point.
    pub fn topmost_at(&self, point: Vec2, counts: impl Fn(usize) -> bool) -> Option<usize> {
        let hits =
            self.markers.iter().zip(&self.placements).enumerate().filter(|(_, (marker, placement))| {
                marker.life == Life::Alive && placement.shown && placement.rect(marker).contains(point)
            });
        let top = hits.filter(|&(index, _)| counts(index)).max_by_key(|(_, (marker, placement))| {
            let part = part_at(point, marker, placement, &self.styles[marker.style as usize]);
            (marker.priority, part, farthest_first(placement.remoteness))
        });
        top.map(|(index, _)| index)
    }

    pub(crate) fn bury(&mut self, index: usize) {
        self.indices.remove(self.keys[index]);
        self.markers[index].life = Life::Gone;
        self.placements[index] = Placement::default();
        self.footprints[index] = None;
        self.payloads[index] = None;
    }

    fn compact_if_sparse(&mut self) {
        let holes = self.markers.len() - self.indices.len();
        if holes * 4 <= self.markers.len() {
            return;
        }
        fn close_holes<U>(array: &mut Vec<U>, markers: &[Marker]) {
            let mut markers = markers.iter();
            array.retain(|_| markers.next().is_some_and(|marker| marker.life != Life::Gone));
        }
        close_holes(&mut self.placements, &self.markers);
        close_holes(&mut self.footprints, &self.markers);
        close_holes(&mut self.payloads, &self.markers);
        close_holes(&mut self.claims, &self.markers);
        close_holes(&mut self.keys, &self.markers);
        self.markers.retain(|marker| marker.life != Life::Gone);
        for (index, &key) in self.keys.iter().enumerate() {
            self.indices[key] = index as u32;
        }
    }
}
