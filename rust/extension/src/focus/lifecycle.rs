//! The picker's life in the tree, and how the editor shows it.

use std::collections::VecDeque;

use godot::classes::Camera3D;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use sightline_core::focus::{Config, RayBudget};

use super::FocusPicker;
use super::members::Members;
use super::signals::PendingSignal;
use super::tip::Tip;
use crate::binding::driver::{Lifecycle, Needs, attach_driver, leave_before_freeing};
use crate::binding::{
    Assigned, Choice, Finder, NodeRef, hide_unless, is_in_editor, moves, node_finder, read, refresh_inspector,
};
use crate::camera::chase_camera_of_scene;
use crate::indicator::IndicatorStyle;
use crate::world::{Sight, Space};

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

pub struct PickerState {
    pub auto_update: bool,
    pub enabled: bool,
    pub camera: NodeRef<Camera3D>,
    pub target_group: StringName,
    pub config: Config,
    pub distance_origin: NodeRef<Node3D>,
    pub measure_to: MeasureTo,
    pub ignore_carried: bool,
    pub filter: Callable,
    pub line_of_sight_enabled: bool,
    pub occlusion_mask: u32,
    pub sight_rays_per_update: i32,
    pub tip: Tip,

    pub focused: NodeRef<Node3D>,
    /// While the focus is locked: how long it has been out of sight or reach.
    pub lock: Option<f32>,
    pub pending_signals: VecDeque<PendingSignal>,
    /// While it is being moved in the tree, it keeps its focus and answers as if it had none.
    pub is_away: bool,
    pub last_camera: NodeRef<Camera3D>,
    /// These three are lent to each survey.
    pub members: Members,
    pub sight: Option<Sight>,
    pub budget: RayBudget<InstanceId>,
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
        let state = PickerState {
            auto_update: true,
            enabled: true,
            camera: NodeRef::default(),
            target_group: "focusable".into(),
            config: Config::default(),
            distance_origin: NodeRef::default(),
            measure_to: MeasureTo::Bounds,
            ignore_carried: false,
            filter: Callable::invalid(),
            line_of_sight_enabled: true,
            occlusion_mask: 1,
            sight_rays_per_update: 128,
            tip: Tip::default(),
            focused: NodeRef::default(),
            lock: None,
            pending_signals: VecDeque::new(),
            is_away: false,
            last_camera: NodeRef::default(),
            members: Members::default(),
            sight: None,
            budget: RayBudget::default(),
            is_filter_broken: false,
            is_surveying: false,
        };
        Self::with_state(base, state)
    }

    #[func(gd_self)]
    fn on_validate_property(this: Gd<Self>, property: &mut PropertyInfo) {
        let (has_sight, has_tip) =
            read(&this, |picker| (picker.state.line_of_sight_enabled, picker.state.tip.enabled));
        hide_unless(
            property,
            &[
                (has_sight, &["occlusion_mask", "sight_rays_per_update"]),
                (has_tip, &["tip_needs_lock", "indicator_layer", "tip_style", "tip_format"]),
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
    fn adjust(&mut self, property: &'static str, differs: bool) {
        self.state.is_filter_broken &= !(differs && property == "filter");
    }

    fn assigned(this: Gd<Self>, property: &'static str) {
        refresh_inspector(this.clone().upcast(), matches!(property, "line_of_sight_enabled" | "show_tip"));
        if property == "enabled" && !this.bind().state.enabled {
            Self::let_go(this);
        }
    }

    fn finder(&self) -> Option<Finder<Self>> {
        node_finder(self.to_gd())
    }
}

impl Lifecycle for Gd<FocusPicker> {
    fn needs(&self) -> Needs {
        Needs { frames: !is_in_editor(), ticks: !is_in_editor(), ..Needs::default() }
    }

    fn entered(&self, _is_back: bool) {
        self.clone().bind_mut().state.set_away(false);
    }

    fn exited(&self) {
        self.clone().bind_mut().state.set_away(true);
        if self.bind().state.focused.id().is_some() {
            leave_before_freeing(self.clone().upcast());
        }
    }

    fn left(&self) {
        // Handlers would find no tree, and there is nothing left to tell.
        if moves::has_quit() {
            return;
        }
        self.clone().bind_mut().state.members = Members::default();
        FocusPicker::let_go(self.clone());
        if self.is_instance_valid() {
            FocusPicker::announce_without_it(self.clone());
        }
    }

    fn frame(&self, delta: f32) {
        let picker = self.bind();
        // The focus or the camera may be back in the tree before the frame is over.
        let is_waiting =
            moves::is_moving(&picker.state.focused) || moves::is_moving(&picker.state.last_camera);
        let is_due = picker.state.auto_update && !is_waiting;
        drop(picker);
        if is_due {
            FocusPicker::update(self.clone(), delta);
        }
    }

    fn tick(&self, _delta: f32) {
        if let Some(camera) = self.bind().active_camera() {
            Space::keep_open(&camera);
        }
    }
}

impl PickerState {
    fn set_away(&mut self, is_away: bool) {
        self.is_away = is_away;
        self.tip.link().inspect(|link| link.set_away(is_away));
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
