//! Every marker of one layer, shared between the layer and its handles.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use godot::prelude::*;
use sightline_core::indicator::{Field, Key, Marker, Style};

use super::draw::{Group, GroupKey, Painter};
use super::entry::Entry;
use super::handle::{Link, Properties, State};
use super::interner::Interner;
use super::look::Look;
use super::news::News;
use super::{IndicatorHandle, IndicatorStyle};
use crate::scene::Reader;
use crate::support::NodeRef;

pub type SharedStore = Rc<RefCell<Store>>;

#[derive(Default)]
pub struct Store {
    /// None once it is freed.
    pub layer: Option<InstanceId>,
    pub field: Field<Entry>,
    pub looks: Interner<Option<InstanceId>, Look>,
    pub groups: Interner<GroupKey, Group>,
    pub painter: Painter,
    pub reader: Reader,
    /// Signals that are owed, in order.
    pub news: VecDeque<(Key, Gd<IndicatorHandle>, News)>,
    pub is_announcement_queued: bool,
    /// Whether any marker may have a target. If not, nothing need be read from the engine.
    pub has_targets: bool,
    /// Whether a script has added or moved a marker since the last update.
    pub has_moves: bool,
    default_style: Option<Gd<IndicatorStyle>>,
}

impl Store {
    pub fn index_of(&self, key: Key) -> Option<usize> {
        self.layer.and(self.field.index_of_alive(key))
    }

    pub fn handles(&self) -> impl Iterator<Item = &Gd<IndicatorHandle>> {
        self.field.payloads.iter().filter_map(|entry| entry.as_ref()?.handle.as_ref())
    }

    pub fn handle_at(&self, index: usize) -> Option<&Gd<IndicatorHandle>> {
        self.field.payloads[index].as_ref()?.handle.as_ref()
    }

    /// The caller announces it.
    pub fn add(shared: &SharedStore, properties: Properties) -> Gd<IndicatorHandle> {
        let store = &mut *shared.borrow_mut();
        let entry =
            Entry { target: NodeRef::default(), visible: true, handle: None, leases: None, extras: None };
        let key = store.field.add(Marker::default(), entry);
        let index = store.field.markers.len() - 1;
        store.apply(index, &properties, None);
        let link = Link { store: Rc::downgrade(shared), key };
        let handle = Gd::from_init_fn(|base| IndicatorHandle::with_state(base, State { properties, link }));
        if let Some(entry) = &mut store.field.payloads[index] {
            entry.handle = Some(handle.clone());
        }
        store.news.push_back((key, handle.clone(), News::Added));
        handle
    }

    /// The caller announces it.
    pub fn remove(&mut self, key: Key) {
        let entry = self.field.index_of_alive(key).and_then(|index| self.field.payloads[index].as_mut());
        if let Some(handle) = entry.and_then(|entry| entry.handle.take()) {
            self.field.remove(key);
            self.news.push_back((key, handle, News::Removed));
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

        if matches!(changed, None | Some("text" | "bounds_target"))
            && (entry.extras.is_some()
                || !properties.text.is_empty()
                || properties.bounds_target.id().is_some())
        {
            let extras = entry.extras.get_or_insert_default();
            (extras.text, extras.bounds_target) = (properties.text.clone(), properties.bounds_target.clone());
            (extras.is_translated, marker.needs_layout) = (properties.is_translated, true);
        }
    }

    pub fn use_default_style(&mut self, style: &Option<Gd<IndicatorStyle>>) {
        if self.default_style == *style {
            return;
        }
        self.default_style.clone_from(style);
        for index in 0..self.field.markers.len() {
            if let Some(handle) = self.handle_at(index).cloned() {
                self.regroup(index, &handle.bind().state.properties);
            }
        }
    }

    fn regroup(&mut self, index: usize, properties: &Properties) {
        let source = properties.style.as_ref().or(self.default_style.as_ref());
        let look = self.looks.lease(source.map(Gd::instance_id), || Look::new(source.cloned()));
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
