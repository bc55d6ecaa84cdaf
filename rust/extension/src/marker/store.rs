//! Every marker of one layer, shared between the layer and its handles.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use glam::{Vec2, Vec3A};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, Level, View};
use sightline_core::layer::Layer;
use sightline_core::marker::{Attention, Groups, Key};
use sightline_core::turns::Turns;
use sightline_core::view::{Event, Frame};

use super::entry::{Entry, Group, GroupKey};
use super::interner::Interner;
use super::record::{Changes, Link, Owner, Properties, Record, Values, take_changed};
use super::style::{IndicatorStyle, ResolvedStyle};
use crate::binding::{NodeRef, drop_later, moves, next_revision};
use crate::world::Reader;

/// With no more markers than this, none waits for its turn.
pub(super) const SMALL_CROWD: usize = 128;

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
    default_style: Option<Gd<IndicatorStyle>>,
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
        self.layer.payloads.len() > SMALL_CROWD
    }

    pub fn count(&self) -> usize {
        self.layer.markers.count() - self.away_count
    }

    #[inline]
    pub fn owner_at(&self, index: usize) -> Option<&Owner> {
        self.layer.payloads[index].as_ref()?.owner.as_ref()
    }

    /// `make_handle` is given the new record. The caller emits the signal.
    pub fn add<H: Inherits<RefCounted>>(
        &mut self,
        layer: InstanceId,
        properties: Properties,
        make_handle: fn(Record) -> Gd<H>,
    ) -> Gd<H> {
        let key = self.layer.add(Entry::default());
        let (index, record) = (self.layer.payloads.len() - 1, Record::new(properties, Link { layer, key }));
        self.derive(index, &record.lock(), Changes::all());
        let made = make_handle(record.clone());
        let handle = made.clone().upcast();
        self.pending_signals.push(PendingSignal { signal: Signal::Added, key, handle: Some(handle.clone()) });
        if let Some(entry) = &mut self.layer.payloads[index] {
            entry.owner = Some(Owner::new(handle, record));
        }
        made
    }

    /// The caller emits the signal.
    pub fn remove(&mut self, key: Key) {
        let Some(index) = self.layer.markers.index_of_alive(key) else { return };
        self.set_away(index, false);
        if let Some(owner) = self.layer.payloads[index].as_mut().and_then(|entry| entry.owner.take()) {
            // It fades out as it was last written.
            self.take_in(index, &owner.record);
            self.layer.remove(key);
            self.pending_signals.push(PendingSignal {
                signal: Signal::Removed,
                key,
                handle: Some(owner.handle.clone()),
            });
        }
    }

    /// Brings every layer up to date with what has been written to its markers. No store may be borrowed.
    pub fn take_in_changes() {
        for links in take_changed().chunk_by(|a, b| a.layer == b.layer) {
            let Some(shared) = Self::find(links[0].layer) else { continue };
            let store = &mut *shared.borrow_mut();
            for link in links {
                if let Some(index) = store.index_of(link.key)
                    && let Some(record) = store.owner_at(index).map(|owner| owner.record.clone())
                {
                    store.take_in(index, &record);
                }
            }
        }
    }

    pub fn use_default_style(&mut self, style: &Option<Gd<IndicatorStyle>>) {
        if self.default_style == *style {
            return;
        }
        drop_later(std::mem::replace(&mut self.default_style, style.clone()));
        for index in 0..self.layer.payloads.len() {
            if let Some(record) = self.owner_at(index).map(|owner| owner.record.clone()) {
                self.regroup(index, &record.lock().properties);
            }
        }
    }

    /// Copies the styles that have changed, and drops those that no marker has.
    pub fn refresh_styles(&mut self) {
        self.groups.sweep();
        self.styles.sweep();
        for (slot, style) in self.styles.iter_mut() {
            if let Some(plain) = style.refresh() {
                self.is_attention_stale |= plain.reveal_time > 0.0;
                self.layer.markers.set_style(slot as u32, plain);
            }
        }
    }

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

    /// Brings a hidden layer up to date, for a script's question. It may run scripts.
    pub fn wake(id: InstanceId) {
        if let Some(wake) = Self::find(id).and_then(|shared| shared.try_borrow_mut().ok()?.wake.take()) {
            wake(id);
        }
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

    fn take_in(&mut self, index: usize, record: &Record) {
        let mut values = record.lock();
        let changes = std::mem::replace(&mut values.changes, Changes::empty());
        self.derive(index, &values, changes);
    }

    fn derive(&mut self, index: usize, values: &Values, changes: Changes) {
        let properties = &values.properties;
        if changes.contains(Changes::GROUP) {
            self.regroup(index, properties);
        }
        let (markers, Some(entry)) = (&mut self.layer.markers, &mut self.layer.payloads[index]) else {
            return;
        };
        markers.describe(index, &properties.plain);
        entry.visible = properties.visible;
        self.has_moves |= changes.intersects(Changes::PLACE | Changes::TARGET);
        if changes.contains(Changes::TARGET) {
            (entry.target, entry.was_in_tree, entry.is_carried) = (properties.target.clone(), false, None);
            self.has_targets |= entry.target.id().is_some();
            self.is_attention_stale |= !self.focuses.is_empty();
            markers.set_footprint(index, None);
            markers.set_facing(index, glam::Vec3::ZERO);
        }
        if entry.target.id().is_none() {
            markers.locate(index, properties.world_position, properties.world_position);
            markers.set_visible(index, properties.visible);
        }
        if changes.contains(Changes::LIFETIME) {
            markers.set_lifetime(index, values.lifetime);
        }
        if changes.contains(Changes::AGE) {
            markers.restart(index);
        }
        if changes.intersects(Changes::TEXT | Changes::GROUP | Changes::DATA)
            && let Some(extras) = &mut entry.extras
        {
            extras.revision += 1;
        }
        let has_extras = || {
            entry.extras.is_some() || !properties.text.is_empty() || properties.bounds_target.id().is_some()
        };
        if changes.contains(Changes::TEXT) && has_extras() {
            let extras = entry.extras.get_or_insert_default();
            self.is_attention_stale |=
                extras.bounds_target != properties.bounds_target && !self.focuses.is_empty();
            (extras.label, extras.bounds_target) =
                (properties.text.clone(), properties.bounds_target.clone());
            extras.prompt = properties.prompt.clone().filter(|prompt| properties.text == &*prompt.text());
            markers.invalidate_shape(index);
            self.untranslated.push(values.link.key);
            // A layer that never updates would otherwise keep every key that it ever had.
            if self.untranslated.len() > markers.count() * 2 + 64 {
                self.untranslated.sort_unstable();
                self.untranslated.dedup();
                self.untranslated.retain(|&key| markers.index_of_alive(key).is_some());
            }
        }
    }

    fn regroup(&mut self, index: usize, properties: &Properties) {
        let (source, priority) =
            (properties.style.as_ref().or(self.default_style.as_ref()), properties.plain.priority);
        let style = self.styles.lease(source.map(Gd::instance_id), || ResolvedStyle::new(source.cloned()));
        let leases = [&None, &properties.icon].map(|icon| {
            let key = GroupKey { priority, style: style.slot(), icon: icon.as_ref().map(Gd::instance_id) };
            self.groups.lease(key, || Group {
                id: next_revision(),
                priority,
                style: style.clone(),
                icon: icon.clone(),
            })
        });
        self.layer.markers.assign(
            index,
            style.slot(),
            Groups { body: leases[0].slot(), icon: leases[1].slot() },
        );
        if let Some(entry) = &mut self.layer.payloads[index] {
            entry.leases = Some(leases);
        }
    }
}
