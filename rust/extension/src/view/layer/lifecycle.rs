//! The layer's life in the tree.

use godot::classes::control::MouseFilter;
use godot::classes::input::MouseMode;

use godot::classes::notify::NodeNotification;
use godot::classes::{
    Control, IControl, Input, InputEvent, InputEventMouse, InputEventScreenTouch, RenderingServer,
};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::audience::{EDITED_LAYERS, LAYERS};
use super::class::{IndicatorLayer, IndicatorLayerProperty as Property};
use super::size;
use super::state::LayerState;
use super::update::Elapsed;
use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{
    Assigned, Connection, Finder, is_disabled, node_finder, refresh_inspector, run_postponed,
};
use crate::marker::{Absent, Store};
use crate::render::theme::override_properties;

/// After a game's own `_process`, the chase camera and the picker.
const PROCESS_PRIORITY: i32 = 1200;

#[godot_api]
impl IControl for IndicatorLayer {
    fn init(base: Base<Control>) -> Self {
        let mut layer = base.to_init_gd();
        // A reload of the extension runs this again, on a node that has its own layout by then.
        if !layer.is_inside_tree() {
            size::fill_parent(&mut layer);
            layer.set_mouse_filter(MouseFilter::IGNORE);
            layer.set_process_priority(PROCESS_PRIORITY);
        }
        let state = LayerState::new(&layer);
        attach_driver::<Self>(layer.upcast());
        Self::with_state(base, state)
    }

    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        override_properties(&this.upcast())
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_size = size::fault(&self.base());
        let of_style = self.state.default_style.iter().flat_map(|style| style.bind().warnings());
        no_size.into_iter().chain(of_style).map(GString::from).collect()
    }
}

impl Assigned for IndicatorLayer {
    fn assigned(this: Gd<Self>, property: Property) {
        if property == Property::DefaultStyle {
            refresh_inspector(this.upcast(), false);
        }
    }

    fn adjust(&mut self, property: Property, differs: bool) {
        if differs && property == Property::DefaultStyle {
            self.state.style_watch.invalidate();
        }
    }

    fn finder(&self) -> Option<Finder<Self>> {
        node_finder(self.to_gd())
    }
}

impl Lifecycle for Gd<IndicatorLayer> {
    /// A paused game may still be resized, or have a photo camera, so markers keep their places.
    fn needs(&self) -> Needs {
        let is_live = !self.is_part_of_edited_scene();
        Needs { frames: true, ticks: is_live, input: false, early_input: is_live, runs_while_paused: true }
    }

    fn entered(&self, _is_back: bool) {
        size::keep_anchors(&mut self.clone().upcast());
        if self.is_part_of_edited_scene() {
            return EDITED_LAYERS.with(|layers| layers.join(self));
        }
        LAYERS.with(|layers| layers.join(self));
        let this = self.clone();
        let before_draw = Connection::new(&RenderingServer::singleton(), "frame_pre_draw", move |_| {
            let is_asleep = || {
                Store::find(this.instance_id()).is_some_and(|store| store.borrow().wake.is_some())
                    && !this.is_visible_in_tree()
            };
            if this.is_instance_valid() && !is_asleep() && this.bind().state.auto_update && can_run(&this) {
                IndicatorLayer::catch_late_moves(this.clone());
                run_postponed();
            }
        });
        let mut this = self.clone();
        let state = &mut this.bind_mut().state;
        (state.before_draw, state.audience, state.text_changes.language) = (Some(before_draw), None, true);
        state.font_watch.invalidate();
    }

    fn exited(&self) {
        LAYERS.with(|layers| layers.leave(self));
        EDITED_LAYERS.with(|layers| layers.leave(self));
        let mut this = self.clone();
        let state = &mut this.bind_mut().state;
        state.before_draw = None;
        if let Some(widgets) = &mut state.widgets {
            widgets.note_exit();
        }
    }

    fn frame(&self, delta: f32) {
        let mut this = self.clone();
        if self.is_part_of_edited_scene() {
            let mut bound = this.bind_mut();
            let LayerState { style_watch, default_style, .. } = &mut bound.state;
            if style_watch.take_stale() {
                style_watch.on_change(default_style);
                style_watch.on(self, "resized");
                drop(bound);
                this.update_configuration_warnings();
            }
            return;
        }
        let mut bound = this.bind_mut();
        let IndicatorLayer { state, diagnostics, .. } = &mut *bound;
        state.size_check.run(self, diagnostics);
        if !(state.auto_update && can_run(self)) || state.awaits_camera(self) {
            return;
        }
        let real = state.clock.real_time(delta);
        drop(bound);
        let elapsed = Elapsed { real, game: delta };
        if !IndicatorLayer::doze(&mut this, elapsed) {
            IndicatorLayer::update(this, elapsed, Absent::Await);
        }
    }

    fn tick(&self, _delta: f32) {
        IndicatorLayer::test_occlusion(self.clone());
    }

    fn early_input(&self, event: &Gd<InputEvent>) {
        let is_pointing = event.is_dynamic_class_of::<InputEventScreenTouch>()
            || (event.is_dynamic_class_of::<InputEventMouse>()
                && Input::singleton().get_mouse_mode() != MouseMode::CAPTURED);
        if is_pointing {
            IndicatorLayer::with_widgets(self.clone(), |_, widgets| widgets.sort_tree());
        }
    }

    fn notified(&self, what: NodeNotification) {
        if what == NodeNotification::TRANSLATION_CHANGED {
            self.clone().bind_mut().state.text_changes.language = true;
        }
    }
}

fn can_run(layer: &Gd<IndicatorLayer>) -> bool {
    layer.is_inside_tree() && !is_disabled(layer.clone().upcast())
}
