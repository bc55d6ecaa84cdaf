//! What a picker holds.

use glam::Vec2;
use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::focus::{Config, RayBudget, Selection};

use super::aim::AimMode;
use super::interactable::FocusInteractable3D;
use super::listener::Listener;
use super::members::{MeasureTo, Members};
use super::tip_state::TipState;
use crate::binding::NodeRef;
use crate::world::{Sight, chase_camera, chase_camera_of_scene};

pub struct PickerState {
    pub auto_update: bool,
    pub enabled: bool,
    pub camera: NodeRef<Camera3D>,
    pub require_current: bool,
    pub target_group: StringName,
    pub aim_mode: AimMode,
    pub aim_position: Vec2,
    pub config: Config,
    pub distance_origin: NodeRef<Node3D>,
    pub measure_to: MeasureTo,
    pub ignore_carried: bool,
    pub filter: Callable,
    pub line_of_sight_enabled: bool,
    pub occlusion_mask: u32,
    pub sight_rays_per_update: i32,
    pub lock_next_on_loss: bool,
    pub listener: Listener,
    pub tip: TipState,

    pub selection: Selection<NodeRef<Node3D>>,
    /// Those that have been told that it offers them.
    pub offered: Vec<NodeRef<FocusInteractable3D>>,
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
    /// What the editor was last told.
    pub warns_of_camera: bool,
}

impl Default for PickerState {
    fn default() -> Self {
        Self {
            auto_update: true,
            enabled: true,
            camera: NodeRef::default(),
            require_current: true,
            target_group: "focusable".into(),
            aim_mode: AimMode::Center,
            aim_position: Vec2::ZERO,
            config: Config::default(),
            distance_origin: NodeRef::default(),
            measure_to: MeasureTo::Bounds,
            ignore_carried: false,
            filter: Callable::invalid(),
            line_of_sight_enabled: true,
            occlusion_mask: 1,
            sight_rays_per_update: 128,
            lock_next_on_loss: false,
            listener: Listener::default(),
            tip: TipState::default(),
            selection: Selection::default(),
            offered: Vec::new(),
            is_away: false,
            last_camera: NodeRef::default(),
            members: Members::default(),
            sight: None,
            budget: RayBudget::default(),
            is_filter_broken: false,
            is_surveying: false,
            warns_of_camera: false,
        }
    }
}

impl PickerState {
    pub fn set_away(&mut self, is_away: bool) {
        self.is_away = is_away;
        self.tip.link().inspect(|link| link.set_away(is_away));
    }

    /// The camera that looks, if it is current or need not be.
    pub fn active_camera(&self, picker: &Node) -> Option<Gd<Camera3D>> {
        let viewport = picker.get_viewport()?;
        let camera = self
            .camera
            .get()
            .cloned()
            .or_else(|| chase_camera_of_scene(picker))
            .or_else(|| viewport.get_camera_3d());
        camera.filter(|camera| camera.is_inside_tree() && (!self.require_current || camera.is_current()))
    }

    /// A chase camera that nobody sees would not collide, and so would see what its player cannot.
    pub fn watch_camera(&self, picker: &Node) {
        let camera = (self.enabled && !self.require_current).then(|| self.active_camera(picker)).flatten();
        camera.and_then(|camera| chase_camera(camera.instance_id())).inspect(|camera| camera.watch());
    }

    pub fn tipped_node(&self) -> Option<Gd<Node3D>> {
        let is_shown = self.tip.enabled && (self.selection.is_locked() || !self.tip.needs_lock);
        self.selection.focused().get().filter(|_| is_shown).cloned()
    }

    pub fn reads_input(&self) -> bool {
        self.enabled && self.require_current && self.listener.enabled && !self.is_away
    }
}
