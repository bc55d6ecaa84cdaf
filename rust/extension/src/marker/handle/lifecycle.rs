//! How a handle's properties are reached: in its record, and with no bind on the main thread.

use std::borrow::Cow;
use std::sync::Arc;

use godot::prelude::*;
use sightline_core::prompt::Prompt;

use super::class::{IndicatorHandle, IndicatorHandleProperty as Property};
use crate::binding::{
    Access, Diagnostics, Receiver, is_main_thread, post, postpone, read, refuse, run_postponed, signals,
};
use crate::marker::record::{Changes, Link, Record, Values};
use crate::marker::signals::{Frequent, has_listener};

impl Access for IndicatorHandle {
    type Values = Values;

    fn read_bound<R>(&self, act: impl FnOnce(&Values) -> R) -> R {
        act(&self.state.lock())
    }

    #[inline]
    fn read<R>(this: Gd<Self>, property: Property, act: impl FnOnce(&Values) -> R) -> R {
        let record = Self::record(&this);
        if property == Property::Lifetime && !is_main_thread() {
            let layer = record.lock().link.layer;
            refuse::<Self>("lifetime", layer);
        }
        let mut values = record.lock();
        if property == Property::Lifetime {
            values.read_lifetime();
        }
        act(&values)
    }

    #[inline]
    fn write(
        this: impl Receiver<Self>,
        property: Property,
        write: impl FnOnce(&mut Values, &mut Diagnostics) -> Option<bool>,
    ) {
        let id = this.id();
        Record::with_handle(id, |known| {
            let record = known.map_or_else(|| Cow::Owned(Self::record(&this.into_gd())), Cow::Borrowed);
            let values = &mut *record.lock();
            if property == Property::Lifetime {
                values.read_lifetime();
            }
            let mut diagnostics =
                values.diagnostics.take().map_or(Diagnostics::new("IndicatorHandle"), |known| *known);
            let differs = write(values, &mut diagnostics);
            values.diagnostics = diagnostics.has_faults().then(|| Box::new(diagnostics));
            // Another thread cannot tell how much of a lifetime is left.
            if differs.is_some_and(|differs| differs || (property == Property::Lifetime && !is_main_thread()))
            {
                Self::note_write(values, changes_of(property), known.map(|_| id));
            }
        });
        run_postponed();
    }
}

fn changes_of(property: Property) -> Changes {
    match property {
        Property::Target => Changes::TARGET,
        Property::WorldPosition | Property::WorldOffset => Changes::PLACE,
        Property::Style | Property::Icon | Property::Priority => Changes::GROUP,
        Property::Text | Property::AutoTranslate => Changes::TEXT,
        Property::Lifetime => Changes::LIFETIME,
        Property::Data => Changes::DATA,
        Property::Modulate
        | Property::Value
        | Property::BarColor
        | Property::TextColor
        | Property::RadarRadius
        | Property::Visible
        | Property::Scale
        | Property::ScreenOffset => Changes::PLAIN,
    }
}

impl Values {
    /// Brings `lifetime` up to date, unless it has just been written.
    fn read_lifetime(&mut self) {
        let written = self.changes.contains(Changes::LIFETIME).then_some(self.lifetime);
        if is_main_thread() {
            self.lifetime = self
                .link
                .with(|store, index| written.unwrap_or(store.layer.markers.lifetime(index)))
                .unwrap_or(0.0);
        }
    }
}

impl Link {
    pub fn handle(self) -> Option<Gd<IndicatorHandle>> {
        self.with(|store, index| store.owner_at(index)?.handle.clone().try_cast().ok())?
    }
}

impl IndicatorHandle {
    pub fn new(record: Record) -> Gd<Self> {
        Gd::from_init_fn(|base| Self::with_state(base, record))
    }

    #[inline]
    pub fn record(this: &Gd<Self>) -> Record {
        Record::of_handle(this.instance_id_unchecked())
            .unwrap_or_else(|| read(this, |handle| handle.state.clone()))
    }

    pub fn link(this: &Gd<Self>) -> Link {
        Self::record(this).lock().link
    }

    pub fn set_prompt(this: &Gd<Self>, text: GString, prompt: Option<Arc<Prompt>>) {
        let record = Self::record(this);
        let mut values = record.lock();
        (values.properties.text, values.properties.prompt) = (text, prompt);
        Self::note_change(&mut values, Changes::TEXT);
        drop(values);
        run_postponed();
    }

    /// As [`Self::note_change`], but far cheaper if nothing listens. `handle` is its id, on the main thread.
    #[inline]
    pub fn note_write(values: &mut Values, changes: Changes, handle: Option<InstanceId>) {
        match handle {
            Some(id) if !has_listener(id, Frequent::Changed) => values.note(changes),
            _ => Self::note_change(values, changes),
        }
    }

    /// Has `changed` emitted as the present call returns, or from another thread before the next update.
    /// That goes by way of the store, since the thread that holds a removed handle may be freeing it.
    pub fn note_change(values: &mut Values, changes: Changes) {
        values.note(changes);
        let link = values.link;
        let tell = move || {
            let heard = link.with(|store, index| {
                let owner = store.owner_at(index)?;
                owner.record.lock().owes_signal = false;
                has_listener(owner.handle.instance_id_unchecked(), Frequent::Changed)
                    .then(|| owner.handle.clone().try_cast::<Self>().ok())?
            });
            if let Some(this) = heard.flatten() {
                signals::emit(move || this.signals().changed().emit());
            }
        };
        if is_main_thread() {
            postpone(tell);
        } else if !std::mem::replace(&mut values.owes_signal, true) {
            post(tell);
        }
    }
}
