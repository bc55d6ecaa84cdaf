//! The picker's life in the tree, and how the editor shows it.

use std::collections::VecDeque;

use godot::classes::Camera3D;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use sightline_core::focus::Config;

use super::FocusPicker;
use super::members::Members;
use super::tip::Tip;
use super::update::News;
use crate::camera::chase_camera_of_scene;
use crate::driver::{Host, Needs, attach_driver};
use crate::indicator::IndicatorStyle;
use crate::scene::{Sight, Space};
use crate::support::{Assigned, Choice, NodeRef, hide_unless, is_in_editor, refresh_inspector};

/// After the chase camera, and before the layer that draws the tip.
const PROCESS_PRIORITY: i32 = 1100;

#[derive(Clone, Copy, PartialEq)]
pub enum MeasureTo {
    Bounds,
    Origin,
}

impl Choice for MeasureTo {
    const ALL: &[Self] = &[Self::Bounds, Self::Origin];
}

pub struct State {
    pub auto_update: bool,
    pub enabled: bool,
    pub camera: NodeRef<Camera3D>,
    pub target_group: StringName,
    pub config: Config,
    pub distance_origin: NodeRef<Node3D>,
    pub measure_to: MeasureTo,
    pub filter: Callable,
    pub line_of_sight_enabled: bool,
    pub occlusion_mask: u32,
    pub tip: Tip,

    pub focused: NodeRef<Node3D>,
    /// While the focus is locked: how long it has been out of sight or reach.
    pub lock: Option<f32>,
    pub news: VecDeque<News>,
    pub members: Members,
    pub sight: Option<Sight>,
    /// A filter that gave no answer is not asked again, or the engine would log it in every frame.
    pub is_filter_broken: bool,
    /// A filter or a getter may call back into the picker, but must not start another survey.
    pub is_surveying: bool,
}

#[godot_api]
impl INode for FocusPicker {
    fn init(base: Base<Node>) -> Self {
        let mut node = base.to_init_gd();
        node.set_process_priority(PROCESS_PRIORITY);
        attach_driver(node);
        let state = State {
            auto_update: true,
            enabled: true,
            camera: NodeRef::default(),
            target_group: "focusable".into(),
            config: Config::default(),
            distance_origin: NodeRef::default(),
            measure_to: MeasureTo::Bounds,
            filter: Callable::invalid(),
            line_of_sight_enabled: true,
            occlusion_mask: 1,
            tip: Tip::default(),
            focused: NodeRef::default(),
            lock: None,
            news: VecDeque::new(),
            members: Members::default(),
            sight: None,
            is_filter_broken: false,
            is_surveying: false,
        };
        Self::with_state(base, state)
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_unless(
            property,
            &[
                (self.state.line_of_sight_enabled, &["occlusion_mask"]),
                (self.state.tip.enabled, &["tip_needs_lock", "indicator_layer", "tip_style", "tip_format"]),
            ],
        );
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_group = self
            .state
            .target_group
            .is_empty()
            .then_some("Target Group is empty, so there is nothing to pick.");
        let of_style =
            self.state.tip.style.iter().flat_map(|style: &Gd<IndicatorStyle>| style.bind().warnings());
        no_group.into_iter().chain(of_style).map(GString::from).collect()
    }
}

impl Assigned for FocusPicker {
    fn assigned(mut this: Gd<Self>, property: &'static str, differs: bool) {
        if !differs {
            return;
        }
        refresh_inspector(this.clone().upcast(), matches!(property, "line_of_sight_enabled" | "show_tip"));
        if property == "filter" {
            this.bind_mut().state.is_filter_broken = false;
        } else if property == "enabled" && !this.bind().state.enabled {
            Self::let_go(this);
        }
    }
}

impl Host for Gd<FocusPicker> {
    fn needs(&self) -> Needs {
        Needs { frames: !is_in_editor(), ticks: !is_in_editor(), ..Needs::default() }
    }

    fn entered(&self) {}

    fn exited(&self) {
        self.clone().bind_mut().state.members = Members::default();
        FocusPicker::let_go(self.clone());
    }

    fn frame(&self, delta: f32) {
        if self.bind().state.auto_update {
            FocusPicker::update(self.clone(), delta);
        }
    }

    fn tick(&self, _delta: f32) {
        if let Some(camera) = self.bind().active_camera() {
            Space::keep_open(&camera);
        }
    }
}

impl FocusPicker {
    /// The camera that looks, if it is current.
    pub(super) fn active_camera(&self) -> Option<Gd<Camera3D>> {
        let viewport = self.base().get_viewport()?;
        let camera = self
            .state
            .camera
            .get()
            .cloned()
            .or_else(|| chase_camera_of_scene(&self.base()))
            .or_else(|| viewport.get_camera_3d());
        camera.filter(|camera| camera.is_inside_tree() && camera.is_current())
    }
}
