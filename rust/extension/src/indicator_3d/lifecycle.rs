//! An Indicator3D's life in the tree.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::class::Indicator3D;
use super::markers::NODES;
use super::properties::keep_at_hand;
use super::state::{NodeState, SharedState};
use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{Registry, is_in_editor, refresh_inspector};
use crate::view::{IndicatorLayer, LAYERS, on_new_audience};

#[godot_api]
impl INode3D for Indicator3D {
    fn init(base: Base<Node3D>) -> Self {
        attach_driver::<Self>(base.to_init_gd().upcast());
        Self::with_state(base, SharedState::default())
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let state = self.state.lock();
        let no_layers = (state.layers == 0).then_some("It is on no Layers, so no IndicatorLayer shows it.");
        let of_style = state.properties.style.iter().flat_map(|style| style.bind().warnings());
        no_layers.into_iter().chain(of_style).map(GString::from).collect()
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
        let shared = self.bind().state.clone();
        keep_at_hand(self.instance_id(), Some(shared.clone()));
        if shared.lock().on_visibility.is_none() {
            shared.lock().on_visibility = Indicator3D::restart_when_shown(self);
        }
        on_new_audience(Indicator3D::reconsider_all);
        let world = self.get_viewport().and_then(|viewport| viewport.find_world_3d());
        let world = world.map(|world| world.instance_id());
        let is_same_world = std::mem::replace(&mut shared.lock().world, world) == world;
        shared.lock().links().for_each(|link| link.set_away(false));
        Indicator3D::pass_on_surroundings(self);
        // A layer's camera may be moving with this node, and not be back yet to say which world it sees.
        let is_kept = |layer: &Gd<IndicatorLayer>| {
            let (node, layers) = (self.bind(), shared.lock().layers);
            is_back
                && is_same_world
                && layer.bind().state.cull_mask & layers != 0
                && node.marker_on(layer).is_some()
        };
        for layer in LAYERS.with(Registry::members).filter(|layer| !is_kept(layer)) {
            Indicator3D::reconsider(self.clone(), layer);
        }
    }

    fn exited(&self) {
        NODES.with(|nodes| nodes.leave(self));
        keep_at_hand(self.instance_id(), None);
        self.bind().state.lock().links().for_each(|link| link.set_away(true));
    }

    fn left(&self) {
        self.bind().state.lock().withdraw_markers();
    }

    fn notified(&self, what: NodeNotification) {
        if what == NodeNotification::TRANSLATION_CHANGED {
            Indicator3D::pass_on_surroundings(self);
        }
    }

    /// Only in the editor, where the gizmo and the warnings follow the style and the node.
    fn frame(&self, _delta: f32) {
        let mut this = self.clone();
        let (node, measured, shared) =
            (self.clone().upcast(), self.bind().measured(), self.bind().state.clone());
        let mut state = shared.lock();
        let NodeState { style_watch, properties, outline, .. } = &mut *state;
        let style =
            properties.style.as_ref().map(|style| style.bind().state.plain.clone()).unwrap_or_default();
        let has_moved =
            outline.get_or_insert_default().refresh(&node, measured.in_tree().unwrap_or(&node), &style);
        let is_stale = style_watch.take_stale();
        if is_stale {
            style_watch.on_change(&properties.style);
        }
        drop(state);
        if is_stale {
            refresh_inspector(this.upcast(), false);
        } else if has_moved {
            this.update_gizmos();
        }
    }
}
