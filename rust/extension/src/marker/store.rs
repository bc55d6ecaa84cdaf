//! Every marker of one layer, shared between the layer and its handles.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use glam::{Vec2, Vec3A};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, Level, View};
use sightline_core::layer::Layer;
use sightline_core::marker::{Attention, Key};
use sightline_core::turns::Turns;
use sightline_core::view::Event;

use super::entry::{Entry, Group, GroupKey};
use super::interner::Interner;
use super::record::Owner;
use super::style::{IndicatorStyle, ResolvedStyle};
use crate::binding::{NodeRef, moves};
use crate::world::Reader;

/// With no more markers than this, none waits for its turn.
pub const SMALL_CROWD: usize = 128;

pub type SharedStore = Rc<RefCell<Store>>;

thread_local! {
    /// By layer. No object holds its store, so no other thread can reach one, even by dropping a handle.
    /// A layer that is never freed outlasts the engine, and its store must not be dropped then.
    static STORES: ManuallyDrop<RefCell<BTreeMap<InstanceId, SharedStore>>> =
        const { ManuallyDrop::new(RefCell::new(BTreeMap::new())) };
}

#[derive(Clone, Copy)]
pub enum Signal {
    Added,
    Removed,
    Event(Event),
}

/// Emits one signal of a handle, and of its layer if that is given and has one.
pub type Emitter = fn(Option<InstanceId>, Gd<RefCounted>, Signal);

pub struct PendingSignal {
    pub signal: Signal,
    pub key: Key,
    /// None for an event, which is dropped if its marker goes first.
    pub handle: Option<Gd<RefCounted>>,
}

/// Where the markers are seen from, for leaving alone those that cannot be seen.
#[derive(Clone, Copy, Default)]
pub struct Viewer {
    pub view: Option<View>,
    pub size: Vec2,
    pub distance_origin: Vec3A,
}

pub struct Store {
    /// None once it is freed.
    pub id: Option<InstanceId>,
    pub layer: Layer<Entry>,
    pub styles: Interner<Option<InstanceId>, ResolvedStyle>,
    pub groups: Interner<GroupKey, Group>,
    /// The axes of boxes and world offsets.
    pub level: Level,
    pub viewer: Viewer,
    pub turns: Turns,
    /// The box of the body that was last followed, which stands in for those that await their first measurement.
    pub last_body: Aabb,
    /// While its layer is hidden and nothing listens, it is not updated. This does that when a script asks.
    pub wake: Option<fn(InstanceId)>,
    /// The first Indicator3D of a crowd that has yet to be given its marker.
    pub next_to_invite: Option<InstanceId>,
    /// Taken while targets are being read.
    pub reader: Option<Reader>,
    /// The frame in which they were last read.
    pub read_in_frame: u64,
    pub emitter: Emitter,
    /// In order.
    pub pending_signals: Vec<PendingSignal>,
    pub is_emit_queued: bool,
    /// Whether any marker may have a target. If not, nothing need be read from the engine.
    pub has_targets: bool,
    /// Whether a script has added or moved a marker since the last update.
    pub has_moves: bool,
    /// The markers whose text is yet to be translated.
    pub untranslated: Vec<Key>,
    /// By picker.
    pub(super) focuses: BTreeMap<InstanceId, (NodeRef<Node3D>, Attention)>,
    pub(super) is_attention_stale: bool,
    away_count: usize,
    pub(super) default_style: Option<Gd<IndicatorStyle>>,
}

impl Store {
    /// For the main thread, and a layer that exists.
    pub fn open(id: InstanceId, emitter: Emitter) -> SharedStore {
        let create = || Self {
            id: Some(id),
            layer: Layer::default(),
            styles: Interner::default(),
            groups: Interner::default(),
            level: Level::default(),
            viewer: Viewer::default(),
            turns: Turns::default(),
            last_body: Aabb::default(),
            wake: None,
            next_to_invite: None,
            reader: None,
            read_in_frame: 0,
            emitter,
            pending_signals: Vec::new(),
            is_emit_queued: false,
            has_targets: false,
            has_moves: false,
            untranslated: Vec::new(),
            focuses: BTreeMap::new(),
            is_attention_stale: false,
            away_count: 0,
            default_style: None,
        };
        STORES
            .with(|stores| stores.borrow_mut().entry(id).or_insert_with(|| Rc::new(create().into())).clone())
    }

    #[inline]
    pub fn find(id: InstanceId) -> Option<SharedStore> {
        STORES.with(|stores| stores.borrow().get(&id).cloned())
    }

    /// An update that is under way may hold the store for a little longer.
    pub fn close(id: InstanceId) {
        if let Some(shared) = STORES.with(|stores| stores.borrow_mut().remove(&id))
            && let Ok(mut store) = shared.try_borrow_mut()
        {
            store.id = None;
            for index in 0..store.layer.payloads.len() {
                if let Some(owner) = store.owner_at(index) {
                    owner.record.lock().last_age = store.layer.markers.age(index);
                }
            }
            if store.is_crowded() {
                let entries = Vec::from_iter(store.layer.payloads.iter_mut().filter_map(Option::take));
                drop(store);
                moves::drop_over_frames(entries);
            }
        }
    }

    /// Of a marker that is alive.
    #[inline]
    pub fn index_of(&self, key: Key) -> Option<usize> {
        self.id.and(self.layer.markers.index_of_alive(key))
    }

    pub fn entry_mut(&mut self, key: Key) -> Option<(usize, &mut Entry)> {
        let index = self.layer.markers.index_of(key)?;
        Some((index, self.layer.payloads[index].as_mut()?))
    }

    pub fn is_present(&self, index: usize) -> bool {
        self.away_count == 0 || self.layer.payloads[index].as_ref().is_some_and(|entry| !entry.is_away)
    }

    pub fn set_away(&mut self, index: usize, is_away: bool) {
        if let Some(entry) = self.layer.payloads[index].as_mut().filter(|entry| entry.is_away != is_away) {
            entry.is_away = is_away;
            self.away_count = if is_away { self.away_count + 1 } else { self.away_count - 1 };
        }
    }

    /// The markers that scripts see.
    pub fn handles(&self) -> impl Iterator<Item = &Gd<RefCounted>> {
        let present = self.layer.payloads.iter().flatten().filter(|entry| !entry.is_away);
        present.flat_map(|entry| &entry.owner).map(|owner| &owner.handle)
    }

    pub fn is_crowded(&self) -> bool {
        self.layer.payloads.len() > SMALL_CROWD || self.next_to_invite.is_some()
    }

    pub fn count(&self) -> usize {
        self.layer.markers.count() - self.away_count
    }

    #[inline]
    pub fn owner_at(&self, index: usize) -> Option<&Owner> {
        self.layer.payloads[index].as_ref()?.owner.as_ref()
    }

    /// Brings a hidden layer up to date, for a script's question. It may run scripts.
    pub fn wake(id: InstanceId) {
        if let Some(wake) = Self::find(id).and_then(|shared| shared.try_borrow_mut().ok()?.wake.take()) {
            wake(id);
        }
    }
}
