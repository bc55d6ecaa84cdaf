//! What a picker holds.

use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::focus::{Config, RayBudget, Selection};

use super::members::{MeasureTo, Members};
use super::tip_state::TipState;
use crate::binding::NodeRef;
use crate::world::{Sight, chase_camera_of_scene};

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
    pub tip: TipState,

    pub selection: Selection<NodeRef<Node3D>>,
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

impl Default for PickerState {
    fn default() -> Self {
        Self {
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
            tip: TipState::default(),
            selection: Selection::default(),
            is_away: false,
            last_camera: NodeRef::default(),
            members: Members::default(),
            sight: None,
            budget: RayBudget::default(),
            is_filter_broken: false,
            is_surveying: false,
        }
    }
}

impl PickerState {
    pub fn set_away(&mut self, is_away: bool) {
        self.is_away = is_away;
        self.tip.link().inspect(|link| link.set_away(is_away));
    }

    /// The camera that looks, if it is current.
    pub fn active_camera(&self, picker: &Node) -> Option<Gd<Camera3D>> {
        let viewport = picker.get_viewport()?;
        let camera = self
            .camera
            .get()
            .cloned()
            .or_else(|| chase_camera_of_scene(picker))
            .or_else(|| viewport.get_camera_3d());
        camera.filter(|camera| camera.is_inside_tree() && camera.is_current())
    }
}
