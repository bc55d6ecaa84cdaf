//! How an Indicator3D's properties are reached, and passed on to its markers.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::class::{Indicator3D, Indicator3DProperty as Property};
use super::state::{NodeState, SharedState, Shown};
use crate::binding::{
    Access, Diagnostics, Receiver, Stored, is_main_thread, node_finder, post, read, refresh_inspector,
    run_postponed,
};
use crate::marker::{Changes, IndicatorHandle};

thread_local! {
    /// Of the nodes that are in the tree of a running game. Only the main thread's is filled.
    static STATES: ManuallyDrop<RefCell<FxHashMap<InstanceId, SharedState>>> = ManuallyDrop::default();
}

/// With None, it has left the tree.
pub(super) fn keep_at_hand(node: InstanceId, state: Option<SharedState>) {
    STATES.with(|states| match state {
        Some(state) => states.borrow_mut().insert(node, state),
        None => states.borrow_mut().remove(&node),
    });
}

impl Access for Indicator3D {
    type Values = NodeState;

    fn read_bound<R>(&self, act: impl FnOnce(&NodeState) -> R) -> R {
        act(&self.state.lock())
    }

    fn read<R>(this: Gd<Self>, _property: Property, act: impl FnOnce(&NodeState) -> R) -> R {
        let value = read(&this, |node| act(&node.state.lock()));
        run_postponed();
        value
    }

    #[inline]
    fn write(
        this: impl Receiver<Self>,
        property: Property,
        write: impl FnOnce(&mut NodeState, &mut Diagnostics) -> Option<bool>,
    ) {
        let id = this.id();
        let (differs, is_playing) = STATES.with(|states| match states.borrow().get(&id) {
            Some(state) => (state.lock().write(property, write), true),
            None => (read(&this.into_gd(), |node| node.state.lock().write(property, write)), false),
        });
        if differs && (!is_playing || matches!(property, Property::Layers | Property::BoundsTarget)) {
            Self::follow_up(id, property);
        }
        run_postponed();
    }
}

impl Indicator3D {
    /// What a write means beyond the node's own markers. That is for the main thread.
    fn follow_up(id: InstanceId, property: Property) {
        let Ok(this) = Gd::<Self>::try_from_instance_id(id) else { return };
        let has_effects = matches!(property, Property::Layers | Property::BoundsTarget);
        if !is_main_thread() {
            // A scene that is loading is no concern of that thread's yet.
            if has_effects && node_finder(this).is_some() {
                post(move || Self::follow_up(id, property));
            }
            return;
        }
        refresh_inspector(this.clone().upcast(), false);
        match property {
            Property::Layers => Self::reconsider_every_layer(&this),
            Property::BoundsTarget => Self::pass_on_surroundings(&this),
            _ => {}
        }
    }
}

impl NodeState {
    /// Returns whether the value differs from the last.
    #[inline]
    fn write(
        &mut self,
        property: Property,
        write: impl FnOnce(&mut Self, &mut Diagnostics) -> Option<bool>,
    ) -> bool {
        let mut diagnostics = self.diagnostics.take().map_or(Diagnostics::new("Indicator3D"), |known| *known);
        let differs = write(self, &mut diagnostics) == Some(true);
        self.diagnostics = diagnostics.has_faults().then(|| Box::new(diagnostics));
        if differs {
            self.pass_on(property);
        }
        if differs && property == Property::Style {
            self.style_watch.invalidate();
        }
        differs
    }

    /// Gives its markers one of its own properties, on any thread.
    #[inline]
    fn pass_on(&self, property: Property) {
        fn copy<T: PartialEq + Copy>(to: &mut T, value: T) -> bool {
            std::mem::replace(to, value) != value
        }
        let own = &self.properties;
        for Shown { record, handle, .. } in &self.markers {
            let mut values = record.lock();
            let theirs = &mut values.properties;
            let (differs, changes) = match property {
                Property::Style => (theirs.style.write(own.style.clone()), Changes::GROUP),
                Property::Icon => (theirs.icon.write(own.icon.clone()), Changes::GROUP),
                Property::Priority => (copy(&mut theirs.plain.priority, own.plain.priority), Changes::GROUP),
                Property::Text => (theirs.text.write(own.text.clone()), Changes::TEXT),
                Property::Modulate => (copy(&mut theirs.plain.modulate, own.plain.modulate), Changes::PLAIN),
                Property::Value => (copy(&mut theirs.plain.value, own.plain.value), Changes::PLAIN),
                Property::BarColor => {
                    (copy(&mut theirs.plain.bar_color, own.plain.bar_color), Changes::PLAIN)
                }
                Property::TextColor => {
                    (copy(&mut theirs.plain.text_color, own.plain.text_color), Changes::PLAIN)
                }
                Property::RadarRadius => {
                    (copy(&mut theirs.plain.radar_radius, own.plain.radar_radius), Changes::PLAIN)
                }
                Property::Data => (theirs.data.write(own.data.read()), Changes::DATA),
                Property::Layers | Property::BoundsTarget => return,
            };
            if differs {
                IndicatorHandle::note_write(&mut values, changes, is_main_thread().then_some(*handle));
            }
        }
    }
}
