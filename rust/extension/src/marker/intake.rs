//! Adds and removes markers, and works their columns out from their records and styles.

use godot::prelude::*;
use sightline_core::marker::{Groups, Key};

use super::entry::{Entry, Group, GroupKey};
use super::record::{Changes, Link, Owner, Properties, Record, Values, take_changed};
use super::store::{PendingSignal, Signal, Store};
use super::style::{IndicatorStyle, ResolvedStyle};
use crate::binding::{drop_later, next_revision};

impl Store {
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
