//! Keeps an Indicator3D's markers on the layers that should show it.

use godot::prelude::*;

use super::class::{Indicator3D, Indicator3DProperty as Property};
use crate::binding::{
    Connection, NodeRef, Registry, Stored, any_thread_callable, can_auto_translate, on_main_thread,
};
use crate::marker::{Changes, IndicatorHandle, Link, Properties, announce_later};
use crate::view::{IndicatorLayer, LAYERS};

thread_local! {
    pub static NODES: Registry<Indicator3D> = const { Registry::new() };
}

impl Indicator3D {
    /// The node that box modes measure.
    pub fn measured(&self) -> NodeRef<Node3D> {
        let parent = || self.base().get_parent()?.try_cast().ok();
        self.state.properties.bounds_target.get().cloned().or_else(parent).into()
    }

    pub(super) fn reconsider_all(layer: &Gd<IndicatorLayer>) {
        for node in NODES.with(Registry::members).filter(|_| LAYERS.with(|layers| layers.has(layer))) {
            Self::reconsider(node, layer.clone());
        }
    }

    pub(super) fn reconsider_every_layer(this: &Gd<Self>) {
        if !NODES.with(|nodes| nodes.has(this)) {
            return;
        }
        for layer in LAYERS.with(Registry::members) {
            Self::reconsider(this.clone(), layer);
        }
    }

    /// Has its markers start their lives again whenever it is shown.
    pub(super) fn restart_when_shown(this: &Gd<Self>) -> Option<Connection> {
        let id = this.instance_id();
        let restart = move || {
            let node =
                Gd::<Self>::try_from_instance_id(id).ok().filter(|node| NODES.with(|nodes| nodes.has(node)));
            let Some(mut this) = node.filter(|node| node.is_visible_in_tree()) else { return };
            let mut bound = this.bind_mut();
            let state = &mut bound.state;
            state.forget_removed();
            state.past_age = 0.0;
            state.markers.iter().for_each(|(_, record)| record.lock().note(Changes::AGE));
            let had_expired = std::mem::take(&mut state.has_expired);
            drop(bound);
            if had_expired {
                Self::reconsider_every_layer(&this);
            }
        };
        Connection::unless_made(
            this,
            "visibility_changed",
            &any_thread_callable(move |_| on_main_thread(restart)),
        )
    }

    /// Gives its markers what it takes from the nodes around it. It runs no script.
    pub(super) fn pass_on_surroundings(this: &Gd<Self>) {
        let node = this.bind();
        let (measured, auto_translate) = (node.measured(), can_auto_translate(this.clone().upcast()));
        for (_, record) in &node.state.markers {
            let mut values = record.lock();
            (values.properties.bounds_target, values.properties.auto_translate) =
                (measured.clone(), auto_translate);
            values.note(Changes::TEXT);
        }
    }

    /// Gives its markers one of its own properties, on any thread.
    pub(super) fn pass_on(&self, property: Property) {
        fn copy<T: PartialEq + Copy>(to: &mut T, value: T) -> bool {
            std::mem::replace(to, value) != value
        }
        let own = &self.state.properties;
        for (_, record) in &self.state.markers {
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
                Property::Data => (theirs.data.write(own.data.read()), Changes::PLAIN),
                Property::Layers | Property::BoundsTarget => return,
            };
            if differs {
                IndicatorHandle::note_change(&mut values, changes);
            }
        }
    }

    pub(super) fn marker_on(&self, layer: &Gd<IndicatorLayer>) -> Option<Link> {
        self.state.links().find(|link| link.layer == layer.instance_id() && link.is_alive())
    }

    /// Adds or removes its marker on one layer, as is due, and returns it. It runs no script.
    pub(super) fn reconsider(mut this: Gd<Self>, mut layer: Gd<IndicatorLayer>) -> Option<Link> {
        let (audience, world) =
            (layer.bind().state.present_audience(&layer), this.get_viewport()?.find_world_3d());
        let mut bound = this.bind_mut();
        let belongs = audience.zip(world).is_some_and(|(audience, world)| {
            audience.mask & bound.state.layers != 0 && audience.world == world.instance_id()
        });
        bound.state.forget_removed();
        let known = bound.marker_on(&layer);
        if !belongs || known.is_some() || bound.state.has_expired {
            return if belongs { known } else { known.map(Link::withdraw).and(None) };
        }
        let node: Gd<Node3D> = bound.to_gd().upcast();
        let properties = Properties {
            target: NodeRef::to(&node),
            bounds_target: bound.measured(),
            auto_translate: can_auto_translate(node.upcast()),
            data: bound.state.properties.data.read().into(),
            ..bound.state.properties.clone()
        };
        let handle = layer.bind_mut().add_unannounced("Indicator3D", properties)?;
        let link = IndicatorHandle::link(&handle);
        link.set_age(bound.state.age());
        bound.state.markers.push((link, IndicatorHandle::record(&handle)));
        announce_later(&IndicatorLayer::store(&layer));
        Some(link)
    }
}
