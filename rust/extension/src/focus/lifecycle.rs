//! The picker's life in the tree, and how the editor shows it.

use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::class::{FocusPicker, FocusPickerProperty as Property};
use super::members::Members;
use super::state::PickerState;
use crate::binding::driver::{Lifecycle, Needs, attach_driver, leave_before_freeing};
use crate::binding::{
    Assigned, Finder, hide_unless, is_in_editor, moves, node_finder, read, refresh_inspector,
};
use crate::marker::IndicatorStyle;
use crate::world::Space;

/// After the chase camera, and before the layer that draws the tip.
const PROCESS_PRIORITY: i32 = 1100;

#[godot_api]
impl INode for FocusPicker {
    fn init(base: Base<Node>) -> Self {
        let mut node = base.to_init_gd();
        node.set_process_priority(PROCESS_PRIORITY);
        attach_driver::<Self>(node);
        Self::with_state(base, PickerState::default())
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
    fn adjust(&mut self, property: Property, differs: bool) {
        self.state.is_filter_broken &= !(differs && property == Property::Filter);
    }

    fn assigned(this: Gd<Self>, property: Property) {
        refresh_inspector(
            this.clone().upcast(),
            matches!(property, Property::LineOfSightEnabled | Property::ShowTip),
        );
        if property == Property::Enabled && !this.bind().state.enabled {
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
        if self.bind().state.selection.focused().id().is_some() {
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
            moves::is_moving(picker.state.selection.focused()) || moves::is_moving(&picker.state.last_camera);
        let is_due = picker.state.auto_update && !is_waiting;
        drop(picker);
        if is_due {
            FocusPicker::update(self.clone(), delta);
        }
    }

    fn tick(&self, _delta: f32) {
        if let Some(camera) = self.bind().state.active_camera(self) {
            Space::keep_open(&camera);
        }
    }
}
