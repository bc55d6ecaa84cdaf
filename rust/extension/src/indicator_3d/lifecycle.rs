//! An Indicator3D's life in the tree.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::class::{Indicator3D, Indicator3DProperty as Property};
use super::markers::NODES;
use super::state::NodeState;
use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{Assigned, Finder, Registry, is_in_editor, node_finder, refresh_inspector};
use crate::view::{IndicatorLayer, LAYERS, on_new_audience};

#[godot_api]
impl INode3D for Indicator3D {
    fn init(base: Base<Node3D>) -> Self {
        attach_driver::<Self>(base.to_init_gd().upcast());
        Self::with_state(base, NodeState::default())
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_layers =
            (self.state.layers == 0).then_some("It is on no Layers, so no IndicatorLayer shows it.");
        let of_style = self.state.properties.style.iter().flat_map(|style| style.bind().warnings());
        no_layers.into_iter().chain(of_style).map(GString::from).collect()
    }
}

impl Assigned for Indicator3D {
    fn adjust(&mut self, property: Property, differs: bool) {
        if differs {
            self.pass_on(property);
        }
        if differs && property == Property::Style {
            self.state.style_watch.invalidate();
        }
    }

    fn assigned(this: Gd<Self>, property: Property) {
        refresh_inspector(this.clone().upcast(), false);
        match property {
            Property::Layers => Self::reconsider_every_layer(&this),
            Property::BoundsTarget => Self::pass_on_surroundings(&this),
            _ => {}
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
        if self.bind().state.on_visibility.is_none() {
            self.clone().bind_mut().state.on_visibility = Indicator3D::restart_when_shown(self);
        }
        on_new_audience(Indicator3D::reconsider_all);
        let world = self.get_viewport().and_then(|viewport| viewport.find_world_3d());
        let world = world.map(|world| world.instance_id());
        let is_same_world = std::mem::replace(&mut self.clone().bind_mut().state.world, world) == world;
        self.bind().state.links().for_each(|link| link.set_away(false));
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
        self.bind().state.links().for_each(|link| link.set_away(true));
    }

    fn left(&self) {
        self.clone().bind_mut().state.withdraw_markers();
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
