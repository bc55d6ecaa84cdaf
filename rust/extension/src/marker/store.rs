//! Every marker of one layer, shared between the layer and its handles.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use godot::prelude::*;
use sightline_core::indicator::{Field, Key, Marker, Style};

use crate::binding::{NodeRef, drop_later};
use crate::indicator::{IndicatorHandle, IndicatorStyle};
use crate::marker::entry::Entry;
use crate::marker::handle::class::{HandleState, Properties};
use crate::marker::interner::Interner;
use crate::marker::link::{Lifetime, Link};
use crate::marker::signals::PendingSignal;
use crate::marker::style::resolved::ResolvedStyle;
use crate::render::{Group, GroupKey, Painter};
use crate::world::Reader;

pub type SharedStore = Rc<RefCell<Store>>;

thread_local! {
    /// By layer. No object holds its store, so no other thread can reach one, even by dropping a handle.
    /// A layer that is never freed outlasts the engine, and its store must not be dropped then.
    static STORES: ManuallyDrop<RefCell<BTreeMap<InstanceId, SharedStore>>> =
        const { ManuallyDrop::new(RefCell::new(BTreeMap::new())) };
}

#[derive(Default)]
pub struct Store {
    /// None once it is freed.
    pub layer: Option<InstanceId>,
    pub field: Field<Entry>,
    pub looks: Interner<Option<InstanceId>, ResolvedStyle>,
    pub groups: Interner<GroupKey, Group>,
    pub painter: Painter,
    /// Taken while targets are being read.
    pub reader: Option<Reader>,
    /// Signals that are owed, in order.
    pub pending_signals: Vec<(Key, Gd<IndicatorHandle>, PendingSignal)>,
    pub is_announcement_queued: bool,
    /// Whether any marker may have a target. If not, nothing need be read from the engine.
    pub has_targets: bool,
    /// Whether a script has added or moved a marker since the last update.
    pub has_moves: bool,
    pub has_new_text: bool,
    away_count: usize,
    default_style: Option<Gd<IndicatorStyle>>,
}

impl Store {
    /// For the main thread, and a layer that exists.
    pub fn open(layer: InstanceId) -> SharedStore {
        let create = || Rc::new(RefCell::new(Self { layer: Some(layer), ..Self::default() }));
        STORES.with(|stores| stores.borrow_mut().entry(layer).or_insert_with(create).clone())
    }

    #[inline]
    pub fn find(layer: InstanceId) -> Option<SharedStore> {
        STORES.with(|stores| stores.borrow().get(&layer).cloned())
    }

    /// An update that is under way may hold the store for a little longer.
    pub fn close(layer: InstanceId) {
        if let Some(shared) = STORES.with(|stores| stores.borrow_mut().remove(&layer))
            && let Ok(mut store) = shared.try_borrow_mut()
        {
            store.layer = None;
        }
    }

    pub fn index_of(&self, key: Key) -> Option<usize> {
        self.layer.and(self.field.index_of_alive(key))
    }

    pub fn entry_mut(&mut self, key: Key) -> Option<(&mut Entry, &mut Marker)> {
        let index = self.field.index_of(key)?;
        Some((self.field.payloads[index].as_mut()?, &mut self.field.markers[index]))
    }

    pub fn is_present(&self, index: usize) -> bool {
        self.away_count == 0 || self.field.payloads[index].as_ref().is_some_and(|entry| !entry.is_away)
    }

    pub fn set_away(&mut self, index: usize, is_away: bool) {
        if let Some(entry) = self.field.payloads[index].as_mut().filter(|entry| entry.is_away != is_away) {
            entry.is_away = is_away;
            self.away_count = if is_away { self.away_count + 1 } else { self.away_count - 1 };
        }
    }

    /// The markers that scripts see.
    pub fn handles(&self) -> impl Iterator<Item = &Gd<IndicatorHandle>> {
        self.field.payloads.iter().flatten().filter(|entry| !entry.is_away).flat_map(|entry| &entry.handle)
    }

    pub fn count(&self) -> usize {
        self.field.count() - self.away_count
    }

    pub fn handle_at(&self, index: usize) -> Option<&Gd<IndicatorHandle>> {
        self.field.payloads[index].as_ref()?.handle.as_ref()
    }

    /// The caller announces it.
    pub fn add(layer: InstanceId, properties: Properties) -> Gd<IndicatorHandle> {
        let shared = Self::open(layer);
        let store = &mut *shared.borrow_mut();
        let entry = Entry {
            target: NodeRef::default(),
            visible: true,
            is_away: false,
            handle: None,
            leases: None,
            extras: None,
        };
        let key = store.field.add(Marker::default(), entry);
        let index = store.field.markers.len() - 1;
        store.apply(index, &properties, None);
        let link = Link { layer, key };
        let state = HandleState { properties, link, lifetime: Lifetime::of(link) };
        let handle = Gd::from_init_fn(|base| IndicatorHandle::with_state(base, state));
        if let Some(entry) = &mut store.field.payloads[index] {
            entry.handle = Some(handle.clone());
        }
        store.pending_signals.push((key, handle.clone(), PendingSignal::Added));
        handle
    }

    /// The caller announces it.
    pub fn remove(&mut self, key: Key) {
        let Some(index) = self.field.index_of_alive(key) else { return };
        self.set_away(index, false);
        if let Some(handle) = self.field.payloads[index].as_mut().and_then(|entry| entry.handle.take()) {
            self.field.remove(key);
            self.pending_signals.push((key, handle, PendingSignal::Removed));
        }
    }

    /// Takes in a handle's properties after one of them, or with None any of them, has changed.
    pub fn apply(&mut self, index: usize, properties: &Properties, changed: Option<&str>) {
        self.has_moves |= matches!(changed, None | Some("target" | "world_position" | "world_offset"));
        if matches!(changed, None | Some("style" | "icon" | "priority")) {
            self.regroup(index, properties);
        }
        let (marker, Some(entry)) = (&mut self.field.markers[index], &mut self.field.payloads[index]) else {
            return;
        };
        if matches!(changed, None | Some("target")) {
            entry.target = properties.target.clone();
            self.has_targets |= entry.target.id().is_some();
            self.field.footprints[index] = None;
        }
        if entry.target.id().is_none() {
            (marker.origin, marker.anchor) = (properties.world_position, properties.world_position);
            marker.visible = properties.visible;
        }
        entry.visible = properties.visible;
        (marker.modulate, marker.value, marker.scale) =
            (properties.modulate, properties.value, properties.scale);
        (marker.world_offset, marker.screen_offset) = (properties.world_offset, properties.screen_offset);

        if matches!(changed, None | Some("text" | "auto_translate" | "bounds_target"))
            && (entry.extras.is_some()
                || !properties.text.is_empty()
                || properties.bounds_target.id().is_some())
        {
            let extras = entry.extras.get_or_insert_default();
            (extras.text, extras.bounds_target) = (properties.text.clone(), properties.bounds_target.clone());
            (extras.auto_translate, extras.translation) = (properties.auto_translate, None);
            (marker.needs_layout, self.has_new_text) = (true, true);
        }
    }

    pub fn use_default_style(&mut self, style: &Option<Gd<IndicatorStyle>>) {
        if self.default_style == *style {
            return;
        }
        drop_later(std::mem::replace(&mut self.default_style, style.clone()));
        for index in 0..self.field.markers.len() {
            if let Some(handle) = self.handle_at(index).cloned() {
                self.regroup(index, &handle.bind().state.properties);
            }
        }
    }

    fn regroup(&mut self, index: usize, properties: &Properties) {
        let source = properties.style.as_ref().or(self.default_style.as_ref());
        let look = self.looks.lease(source.map(Gd::instance_id), || ResolvedStyle::new(source.cloned()));
        self.field.styles.resize_with(self.looks.slot_count(), Style::default);
        let leases = [&None, &properties.icon].map(|icon| {
            let key = GroupKey {
                priority: properties.priority,
                look: look.slot(),
                icon: icon.as_ref().map(Gd::instance_id),
            };
            self.groups.lease(key, || Group::new(properties.priority, look.clone(), icon.clone()))
        });
        let marker = &mut self.field.markers[index];
        self.field.footprints[index].take_if(|_| marker.style != look.slot());
        (marker.style, marker.batch, marker.icon_batch) = (look.slot(), leases[0].slot(), leases[1].slot());
        (marker.priority, marker.needs_layout) = (properties.priority, true);
        if let Some(entry) = &mut self.field.payloads[index] {
            entry.leases = Some(leases);
        }
    }
}
