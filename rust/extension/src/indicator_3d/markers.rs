//! Keeps an Indicator3D's markers on the layers that should show it.

use godot::prelude::*;

use super::class::Indicator3D;
use super::state::Shown;
use crate::binding::{
    Connection, NodeRef, Registry, Stored, any_thread_callable, can_auto_translate, on_main_thread,
};
use crate::marker::{Changes, IndicatorHandle, Link, Properties, SMALL_CROWD, emit_pending_later};
use crate::view::{Audience, IndicatorLayer, LAYERS};

thread_local! {
    pub static NODES: Registry<Indicator3D> = const { Registry::new() };
}

impl Indicator3D {
    /// The node that box modes measure.
    pub fn measured(&self) -> NodeRef<Node3D> {
        let parent = || self.base().get_parent()?.try_cast().ok();
        let own = self.state.lock().properties.bounds_target.get().cloned();
        own.or_else(parent).into()
    }

    /// Those from an id on, or all. Of a crowd, it adds markers for only a `share`, and returns the first that must wait.
    pub(super) fn reconsider_all(
        layer: &Gd<IndicatorLayer>,
        from: Option<InstanceId>,
        share: f32,
    ) -> Option<InstanceId> {
        if !LAYERS.with(|layers| layers.has(layer)) {
            return None;
        }
        let (audience, count) = (layer.bind().state.present_audience(layer), NODES.with(Registry::len));
        let most = if count > SMALL_CROWD { (count as f32 * share).ceil() as usize } else { count };
        let mut nodes = NODES.with(|nodes| nodes.members_from(from));
        for node in nodes.by_ref().take(most) {
            Self::reconsider_for(node, layer.clone(), audience);
        }
        let next = nodes.next()?;
        // A marker that no longer belongs does not wait.
        if from.is_none() && IndicatorLayer::store(layer).borrow().count() > 0 {
            for node in std::iter::once(next.clone()).chain(nodes) {
                if node.bind().marker_on(layer).is_some() {
                    Self::reconsider_for(node, layer.clone(), audience);
                }
            }
        }
        Some(next.instance_id())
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
            let Some(this) = node.filter(|node| node.is_visible_in_tree()) else { return };
            let shared = this.bind().state.clone();
            let mut state = shared.lock();
            state.forget_removed();
            state.past_age = 0.0;
            state.markers.iter().for_each(|shown| shown.record.lock().note(Changes::AGE));
            let had_expired = std::mem::take(&mut state.has_expired);
            drop(state);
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
        for Shown { record, .. } in &node.state.lock().markers {
            let mut values = record.lock();
            (values.properties.bounds_target, values.properties.auto_translate) =
                (measured.clone(), auto_translate);
            values.note(Changes::TEXT);
        }
    }

    pub(super) fn marker_on(&self, layer: &Gd<IndicatorLayer>) -> Option<Link> {
        self.state.lock().links().find(|link| link.layer == layer.instance_id() && link.is_alive())
    }

    /// Adds or removes its marker on one layer, as is due, and returns it. It runs no script.
    pub(super) fn reconsider(this: Gd<Self>, layer: Gd<IndicatorLayer>) -> Option<Link> {
        let audience = layer.bind().state.present_audience(&layer);
        Self::reconsider_for(this, layer, audience)
    }

    fn reconsider_for(
        this: Gd<Self>,
        mut layer: Gd<IndicatorLayer>,
        audience: Option<Audience>,
    ) -> Option<Link> {
        let (world, bound) = (this.get_viewport()?.find_world_3d(), this.bind());
        let layers = bound.state.lock().layers;
        let belongs = audience.zip(world).is_some_and(|(audience, world)| {
            audience.mask & layers != 0 && audience.world == world.instance_id()
        });
        bound.state.lock().forget_removed();
        let known = bound.marker_on(&layer);
        if !belongs || known.is_some() || bound.state.lock().has_expired {
            return if belongs { known } else { known.map(Link::withdraw).and(None) };
        }
        let (node, bounds_target): (Gd<Node3D>, _) = (this.clone().upcast(), bound.measured());
        // Held throughout, so that no other thread's write falls between the copy and the link.
        let mut state = bound.state.lock();
        let properties = Properties {
            target: NodeRef::to(&node),
            bounds_target,
            auto_translate: can_auto_translate(node.upcast()),
            data: state.properties.data.read().into(),
            ..state.properties.clone()
        };
        let handle = layer.bind_mut().add_without_emitting("Indicator3D", properties)?;
        let link = IndicatorHandle::link(&handle);
        link.set_age(state.age());
        state.markers.push(Shown {
            link,
            record: IndicatorHandle::record(&handle),
            handle: handle.instance_id(),
        });
        emit_pending_later(&IndicatorLayer::store(&layer));
        Some(link)
    }
}
