//! Keeps an Indicator3D's markers on the layers that should show it.

use godot::prelude::*;

use super::layer_host::LAYERS;
use super::news::announce_later;
use super::outline::Outline;
use super::{Indicator3D, IndicatorHandle, IndicatorLayer, Properties};
use crate::driver::{Host, Needs, attach_driver};
use crate::support::{Assigned, NodeRef, Roster, Watch, is_in_editor, node_argument, refresh_inspector};

thread_local! {
    static NODES: Roster<Indicator3D> = const { Roster::new() };
}

pub struct State {
    pub properties: Properties,
    pub layers: u32,
    /// A layer, and this node's marker on it.
    markers: Vec<(InstanceId, Gd<IndicatorHandle>)>,
    style_watch: Watch,
    /// Only in the editor.
    pub outline: Option<Box<Outline>>,
}

#[godot_api]
impl INode3D for Indicator3D {
    fn init(base: Base<Node3D>) -> Self {
        attach_driver(base.to_init_gd().upcast());
        let state = State {
            properties: Properties::default(),
            layers: 1,
            markers: Vec::new(),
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
        let layer =
            node_argument::<IndicatorLayer>(&layer, "get_handle", &mut this.bind_mut().complaints).ok()??;
        Self::reconsider(this, layer)
    }
}

impl Assigned for Indicator3D {
    fn assigned(this: Gd<Self>, property: &'static str, differs: bool) {
        if !differs {
            return;
        }
        if property == "style" {
            this.bind().state.style_watch.invalidate();
        }
        refresh_inspector(this.clone().upcast(), false);
        if property == "layers" {
            return Self::reconsider_every_layer(&this);
        }
        let handles: Vec<_> = this.bind().state.markers.iter().map(|(_, handle)| handle.clone()).collect();
        for mut handle in handles {
            if !this.is_instance_valid() {
                return;
            }
            if property == "bounds_target" {
                handle.bind_mut().state.properties.bounds_target = this.bind().measured();
                IndicatorHandle::assigned(handle, property, true);
            } else {
                handle.set(property, &this.get(property));
            }
        }
    }
}

impl Host for Gd<Indicator3D> {
    fn needs(&self) -> Needs {
        Needs { frames: is_in_editor(), ..Needs::default() }
    }

    fn entered(&self) {
        if !is_in_editor() {
            NODES.with(|nodes| nodes.join(self));
            Indicator3D::reconsider_every_layer(self);
        }
    }

    fn exited(&self) {
        NODES.with(|nodes| nodes.leave(self));
        let markers = std::mem::take(&mut self.clone().bind_mut().state.markers);
        markers.into_iter().for_each(|(_, handle)| withdraw(handle));
    }

    /// Only in the editor, where the gizmo and the warnings follow the style and the node.
    fn frame(&self, _delta: f32) {
        let mut this = self.clone();
        let mut bound = this.bind_mut();
        let (node, measured) = (self.clone().upcast(), bound.measured());
        let State { style_watch, properties, outline, .. } = &mut bound.state;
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

    pub(super) fn reconsider_all(layer: &Gd<IndicatorLayer>) {
        for node in NODES.with(Roster::members) {
            Self::reconsider(node, layer.clone());
        }
    }

    fn reconsider_every_layer(this: &Gd<Self>) {
        // A scene that is still loading, perhaps on another thread, is on no roster.
        if !this.is_inside_tree() {
            return;
        }
        for layer in LAYERS.with(Roster::members) {
            Self::reconsider(this.clone(), layer);
        }
    }

    /// Adds or removes its marker on one layer, as is due, and returns it. It runs no script.
    fn reconsider(mut this: Gd<Self>, mut layer: Gd<IndicatorLayer>) -> Option<Gd<IndicatorHandle>> {
        let belongs = Self::belongs_on(&this, &layer);
        let mut bound = this.bind_mut();
        bound.state.markers.retain(|(_, handle)| handle.bind().is_valid());
        let known = bound
            .state
            .markers
            .iter()
            .find(|(id, _)| *id == layer.instance_id())
            .map(|(_, handle)| handle.clone());
        if !belongs || known.is_some() {
            return if belongs { known } else { known.map(withdraw).and(None) };
        }
        let target = NodeRef::to(&bound.to_gd().upcast());
        let properties =
            Properties { target, bounds_target: bound.measured(), ..bound.state.properties.clone() };
        let handle = layer.bind_mut().add_unannounced("Indicator3D", properties)?;
        bound.state.markers.push((layer.instance_id(), handle.clone()));
        announce_later(&layer.bind().store());
        Some(handle)
    }

    fn belongs_on(this: &Gd<Self>, layer: &Gd<IndicatorLayer>) -> bool {
        let is_listed = NODES.with(|nodes| nodes.has(this)) && LAYERS.with(|layers| layers.has(layer));
        let world = || Some(this.get_viewport()?.find_world_3d()?.instance_id());
        is_listed
            && layer.bind().audience().is_some_and(|audience| {
                audience.mask & this.bind().state.layers != 0 && Some(audience.world) == world()
            })
    }
}

fn withdraw(handle: Gd<IndicatorHandle>) {
    handle.bind().state.link.remove().inspect(announce_later);
}
