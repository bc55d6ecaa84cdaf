//! The layer's life in the tree.

use std::time::Instant;

use godot::classes::control::MouseFilter;
use godot::classes::input::MouseMode;
use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::classes::{
    Camera3D, Control, Engine, IControl, Input, InputEvent, InputEventMouse, InputEventScreenTouch,
    RenderingServer,
};
use godot::prelude::*;

use super::size::{self as layer_size, SizeCheck};
use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{
    Assigned, Connection, ControlList, Finder, NodeRef, Registry, Watch, lineage, moves, node_finder,
    on_main_thread, refresh_inspector, run_postponed,
};
use crate::indicator::{IndicatorLayer, IndicatorStyle};
use crate::marker::store::Store;
use crate::marker::style::resolved::TextChanges;
use crate::marker::targets::Absent;
use crate::render::widgets::placing::Widgets;
use crate::view::layer::update::{Elapsed, Surroundings};
use crate::world::Sight;

/// After a game's own `_process`, the chase camera and the picker.
const PROCESS_PRIORITY: i32 = 1200;

thread_local! {
    pub(crate) static LAYERS: Registry<IndicatorLayer> = const { Registry::new() };
}

/// Which Indicator3D nodes a layer shows.
#[derive(Clone, Copy, PartialEq)]
pub struct Audience {
    pub world: InstanceId,
    pub mask: u32,
}

pub struct LayerState {
    pub auto_update: bool,
    pub camera: NodeRef<Camera3D>,
    pub distance_origin: NodeRef<Node3D>,
    pub cull_mask: u32,
    pub default_style: Option<Gd<IndicatorStyle>>,
    pub edge_margin: f32,
    pub keep_out: ControlList,
    pub max_shown: i32,
    pub snap_to_pixels: bool,
    pub occlusion_mask: u32,
    pub occlusion_rays_per_tick: i32,

    /// The layer's own, by which its store is found.
    pub id: InstanceId,
    /// The camera of the last update.
    pub last_camera: NodeRef<Camera3D>,
    /// Taken for the length of an update, which therefore cannot start another.
    pub widgets: Option<Widgets>,
    /// As of the last look at every Indicator3D.
    pub audience: Option<Audience>,
    pub surroundings: Surroundings,
    pub sight: Option<Sight>,
    pub font_watch: Watch,
    pub text_changes: TextChanges,
    /// Whether something may move a target between this frame's update and its drawing.
    pub expects_late_moves: bool,
    pub size_check: SizeCheck,
    last_frame: Instant,
    before_draw: Option<Connection>,
    style_watch: Watch,
}

impl Drop for LayerState {
    fn drop(&mut self) {
        let id = self.id;
        on_main_thread(move || Store::close(id));
    }
}

#[godot_api]
impl IControl for IndicatorLayer {
    fn init(base: Base<Control>) -> Self {
        let mut layer = base.to_init_gd();
        // A reload of the extension runs this again, on a node that has its own layout by then.
        if !layer.is_inside_tree() {
            Self::fill_parent(&mut layer);
            layer.set_mouse_filter(MouseFilter::IGNORE);
            layer.set_process_priority(PROCESS_PRIORITY);
        }
        let id = layer.instance_id();
        let widgets = Widgets::new(&layer);
        attach_driver(layer.upcast());
        let state = LayerState {
            auto_update: true,
            camera: NodeRef::default(),
            distance_origin: NodeRef::default(),
            cull_mask: u32::MAX,
            default_style: None,
            edge_margin: 16.0,
            keep_out: ControlList::default(),
            max_shown: 0,
            snap_to_pixels: true,
            occlusion_mask: 1,
            occlusion_rays_per_tick: 64,
            id,
            last_camera: NodeRef::default(),
            widgets: Some(widgets),
            audience: None,
            surroundings: Surroundings::default(),
            sight: None,
            font_watch: Watch::default(),
            text_changes: TextChanges::default(),
            expects_late_moves: false,
            size_check: SizeCheck::default(),
            last_frame: Instant::now(),
            before_draw: None,
            style_watch: Watch::default(),
        };
        Self::with_state(base, state)
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_size = layer_size::fault(&self.base());
        let of_style = self.state.default_style.iter().flat_map(|style| style.bind().warnings());
        no_size.into_iter().chain(of_style).map(GString::from).collect()
    }
}

impl Assigned for IndicatorLayer {
    fn assigned(this: Gd<Self>, property: &'static str) {
        if property == "default_style" {
            refresh_inspector(this.upcast(), false);
        }
    }

    fn adjust(&mut self, property: &'static str, differs: bool) {
        if differs && property == "default_style" {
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
        IndicatorLayer::keep_anchors(&mut self.clone().upcast());
        if self.is_part_of_edited_scene() {
            return;
        }
        LAYERS.with(|layers| layers.join(self));
        let this = self.clone();
        let before_draw = Connection::new(&RenderingServer::singleton(), "frame_pre_draw", move |_| {
            if this.is_instance_valid() && is_running(&this) {
                IndicatorLayer::catch_late_moves(this.clone());
                run_postponed();
            }
        });
        let mut this = self.clone();
        let state = &mut this.bind_mut().state;
        (state.before_draw, state.audience, state.text_changes.language) = (Some(before_draw), None, true);
        state.font_watch.invalidate();
        state.widgets.iter_mut().for_each(Widgets::forget_canvas_parents);
    }

    fn exited(&self) {
        LAYERS.with(|layers| layers.leave(self));
        self.clone().bind_mut().state.before_draw = None;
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
        this.bind_mut().check_size();
        if is_running(self) && !self.bind().awaits_camera() {
            let tree = self.get_tree();
            let mut bound = this.bind_mut();
            bound.state.expects_late_moves =
                tree.is_physics_interpolation_enabled() || !tree.get_processed_tweens().is_empty();
            let by_the_clock = std::mem::replace(&mut bound.state.last_frame, Instant::now()).elapsed();
            drop(bound);
            // The engine's own count is the steadier, but with time stopped there is none.
            let unscaled = delta / Engine::singleton().get_time_scale() as f32;
            let real = if unscaled.is_normal() { unscaled } else { by_the_clock.as_secs_f32() };
            IndicatorLayer::update(this, Elapsed { real, game: delta }, Absent::Await);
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

fn is_running(layer: &Gd<IndicatorLayer>) -> bool {
    let is_disabled = || {
        lineage(layer.clone().upcast())
            .map(|node| node.get_process_mode())
            .find(|&mode| mode != ProcessMode::INHERIT)
            == Some(ProcessMode::DISABLED)
    };
    layer.is_inside_tree() && layer.bind().state.auto_update && (layer.can_process() || !is_disabled())
}

impl IndicatorLayer {
    /// The camera in use, if it is in the tree.
    pub(crate) fn active_camera(&self) -> Option<Gd<Camera3D>> {
        match self.state.camera.get() {
            Some(camera) => camera.is_inside_tree().then(|| camera.clone()),
            None => self.base().get_viewport()?.get_camera_3d(),
        }
    }

    /// Whether its camera is being moved in the tree. An update would take every marker away.
    fn awaits_camera(&self) -> bool {
        moves::is_moving(&self.state.last_camera) && self.active_camera().is_none()
    }

    /// With no camera, the viewport's world stands in, so that markers outlast a change of camera.
    pub(crate) fn audience(&self) -> Option<Audience> {
        let viewport = self.base().get_viewport()?;
        let world = self
            .active_camera()
            .and_then(|camera| camera.get_viewport())
            .unwrap_or(viewport)
            .find_world_3d()?;
        Some(Audience { world: world.instance_id(), mask: self.state.cull_mask })
    }
}

/// The first layer in the tree that marks a camera's picture.
pub fn first_layer_on(camera: &Gd<Camera3D>) -> Option<Gd<IndicatorLayer>> {
    let layers =
        LAYERS.with(Registry::members).filter(|layer| layer.bind().active_camera().as_ref() == Some(camera));
    layers.reduce(|first, other| if first.is_greater_than(&other) { other } else { first })
}
