//! Keeps an Indicator3D's markers on the layers that should show it.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{
    Assigned, Call, Finder, NodeRef, Registry, Watch, can_auto_translate, is_in_editor, node_argument,
    node_finder, refresh_inspector, run_posted,
};
use crate::indicator::{Indicator3D, IndicatorHandle, IndicatorLayer, Link, Properties};
use crate::indicator_3d::outline::Outline;
use crate::marker::signals::announce_later;
use crate::view::layer::lifecycle::LAYERS;

thread_local! {
    static NODES: Registry<Indicator3D> = const { Registry::new() };
}

pub struct NodeState {
    pub properties: Properties,
    pub layers: u32,
    /// One on each layer that shows it.
    markers: Vec<Link>,
    /// The world that it was last in.
    world: Option<InstanceId>,
    style_watch: Watch,
    /// Only in the editor.
    pub outline: Option<Box<Outline>>,
}

impl Drop for NodeState {
    fn drop(&mut self) {
        self.markers.drain(..).for_each(Link::withdraw);
    }
}

#[godot_api]
impl INode3D for Indicator3D {
    fn init(base: Base<Node3D>) -> Self {
        attach_driver(base.to_init_gd().upcast());
        let state = NodeState {
            properties: Properties::default(),
            layers: 1,
            markers: Vec::new(),
            world: None,
            style_watch: Watch::default(),
            outline: None,
        };
        Self::with_state(base, state)
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_layers =
            (self.state.layers == 0).then_some("It is on no Layers, so no IndicatorLayer shows it.");
        let of_style = self.state.properties.style.iter().flat_map(|style| style.bind().warnings());
        no_layers.into_iter().chain(of_style).map(GString::from).collect()
    }
}

#[godot_api(secondary)]
impl Indicator3D {
    /// This node's marker on an [IndicatorLayer], or null if that layer does not show it.
    #[func(gd_self)]
    fn get_handle(mut this: Gd<Self>, layer: Variant) -> Option<Gd<IndicatorHandle>> {
        let _call = Call::begin(&this, "get_handle")?;
        let layer = node_argument::<IndicatorLayer>(&layer, "get_handle", &mut this.bind_mut().diagnostics)
            .ok()??;
        run_posted();
        let is_listed = NODES.with(|nodes| nodes.has(&this)) && LAYERS.with(|layers| layers.has(&layer));
        is_listed.then(|| Self::reconsider(this, layer))??.handle()
    }
}

impl Assigned for Indicator3D {
    fn assigned(this: Gd<Self>, property: &'static str) {
        if property == "style" {
            this.bind().state.style_watch.invalidate();
        }
        refresh_inspector(this.clone().upcast(), false);
        match property {
            "layers" => Self::reconsider_every_layer(&this),
            "bounds_target" => Self::pass_on_surroundings(&this),
            _ => {
                let markers = this.bind().state.markers.clone();
                for link in markers.into_iter().take_while(|_| this.is_instance_valid()) {
                    link.handle().inspect(|handle| handle.clone().set(property, &this.get(property)));
                }
            }
        }
    }

    fn finder(&self) -> Option<Finder<Self>> {
        node_finder(self.to_gd())
    }
}

impl Lifecycle for Gd<Indicator3D> {
    fn needs(&self) -> Needs {
        Needs { frames: is_in_editor(), ..Needs::default() }
    }

    fn entered(&self, is_back: bool) {
        if is_in_editor() {
            return;
        }
        NODES.with(|nodes| nodes.join(self));
        let world = self.get_viewport().and_then(|viewport| viewport.find_world_3d());
        let world = world.map(|world| world.instance_id());
        let is_same_world = std::mem::replace(&mut self.clone().bind_mut().state.world, world) == world;
        self.bind().state.markers.iter().for_each(|link| link.set_away(false));
        Indicator3D::pass_on_surroundings(self);
        // A layer's camera may be moving with this node, and not be back yet to say which world it sees.
        let is_kept = |layer: &Gd<IndicatorLayer>| {
            let node = self.bind();
            is_back
                && is_same_world
                && layer.bind().state.cull_mask & node.state.layers != 0
                && node.marker_on(layer).is_some()
        };
        for layer in LAYERS.with(Registry::members).filter(|layer| !is_kept(layer)) {
            Indicator3D::reconsider(self.clone(), layer);
        }
    }

    fn exited(&self) {
        NODES.with(|nodes| nodes.leave(self));
        self.bind().state.markers.iter().for_each(|link| link.set_away(true));
    }

    fn left(&self) {
        self.clone().bind_mut().state.markers.drain(..).for_each(Link::withdraw);
    }

    fn notified(&self, what: NodeNotification) {
        if what == NodeNotification::TRANSLATION_CHANGED {
            Indicator3D::pass_on_surroundings(self);
        }
    }

    /// Only in the editor, where the gizmo and the warnings follow the style and the node.
    fn frame(&self, _delta: f32) {
        let mut this = self.clone();
        let mut bound = this.bind_mut();
        let (node, measured) = (self.clone().upcast(), bound.measured());
        let NodeState { style_watch, properties, outline, .. } = &mut bound.state;
        let style =
            properties.style.as_ref().map(|style| style.bind().state.plain.clone()).unwrap_or_default();
        let has_moved =
            outline.get_or_insert_default().refresh(&node, measured.in_tree().unwrap_or(&node), &style);
        let is_stale = style_watch.take_stale();
        if is_stale {
            style_watch.on_change(&properties.style);
        }
        drop(bound);
        if is_stale {
            refresh_inspector(this.upcast(), false);
        } else if has_moved {
            this.update_gizmos();
        }
    }
}

impl Indicator3D {
    /// The node that box modes measure.
    pub fn measured(&self) -> NodeRef<Node3D> {
        let parent = || self.base().get_parent()?.try_cast().ok();
        self.state.properties.bounds_target.get().cloned().or_else(parent).into()
    }

    pub(crate) fn reconsider_all(layer: &Gd<IndicatorLayer>) {
        for node in NODES.with(Registry::members).filter(|_| LAYERS.with(|layers| layers.has(layer))) {
            Self::reconsider(node, layer.clone());
        }
    }

    fn reconsider_every_layer(this: &Gd<Self>) {
        if !NODES.with(|nodes| nodes.has(this)) {
            return;
        }
        for layer in LAYERS.with(Registry::members) {
            Self::reconsider(this.clone(), layer);
        }
    }

    /// Gives its markers what it takes from the nodes around it. It runs no script.
    fn pass_on_surroundings(this: &Gd<Self>) {
        let node = this.bind();
        for &link in &node.state.markers {
            let Some(mut handle) = link.handle() else { continue };
            let properties = &mut handle.bind_mut().state.properties;
            properties.bounds_target = node.measured();
            properties.auto_translate = can_auto_translate(this.clone().upcast());
            link.change(|store, index| store.apply(index, properties, Some("bounds_target")));
        }
    }

    fn marker_on(&self, layer: &Gd<IndicatorLayer>) -> Option<Link> {
        self.state.markers.iter().copied().find(|link| link.layer == layer.instance_id() && link.is_alive())
    }

    /// Adds or removes its marker on one layer, as is due, and returns it. It runs no script.
    fn reconsider(mut this: Gd<Self>, mut layer: Gd<IndicatorLayer>) -> Option<Link> {
        let (audience, world) = (layer.bind().audience(), this.get_viewport()?.find_world_3d());
        let mut bound = this.bind_mut();
        let belongs = audience.zip(world).is_some_and(|(audience, world)| {
            audience.mask & bound.state.layers != 0 && audience.world == world.instance_id()
        });
        bound.state.markers.retain(|link| link.is_alive());
        let known = bound.marker_on(&layer);
        if !belongs || known.is_some() {
            return if belongs { known } else { known.map(Link::withdraw).and(None) };
        }
        let node: Gd<Node3D> = bound.to_gd().upcast();
        let properties = Properties {
            target: NodeRef::to(&node),
            bounds_target: bound.measured(),
            auto_translate: can_auto_translate(node.upcast()),
            ..bound.state.properties.clone()
        };
        let link = IndicatorHandle::link(&layer.bind_mut().add_unannounced("Indicator3D", properties)?);
        bound.state.markers.push(link);
        announce_later(&layer.bind().store());
        Some(link)
    }
}
