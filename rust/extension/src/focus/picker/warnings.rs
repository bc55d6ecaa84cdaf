//! What is wrong with a picker's set-up.

use godot::classes::Camera3D;
use godot::prelude::*;

use super::class::FocusPicker;
use crate::input::action_warning;
use crate::marker::IndicatorStyle;
use crate::world::chase_camera_of_scene;

const CAMERA_PASSED_OVER: &str = "This scene's ShoulderChaseCamera is not Current, and the picker picks nothing \
    until it is. Turn its Current on, or set the picker's Camera to the player's other camera.";

impl FocusPicker {
    pub(super) fn editor_warnings(&self) -> Vec<String> {
        let no_group = self
            .state
            .target_group
            .is_empty()
            .then_some("Target Group is empty, so there is nothing to pick.");
        let of_style = self
            .state
            .tip
            .style
            .iter()
            .chain(&self.state.hints.style)
            .flat_map(|style: &Gd<IndicatorStyle>| style.bind().warnings());
        let of_camera = self.is_camera_passed_over().then_some(CAMERA_PASSED_OVER);
        let faults = no_group.into_iter().chain(of_style).chain(of_camera).map(String::from);
        let actions =
            [("Lock Action", &self.state.lock_action), ("Default Action", &self.state.default_action)];
        faults
            .chain(self.state.tip.button_textures.warning())
            .chain(actions.into_iter().filter_map(|(property, action)| action_warning(property, action)))
            .collect()
    }

    pub(super) fn keep_camera_warning_current(mut this: Gd<Self>) {
        let is_due = this.bind().is_camera_passed_over();
        if std::mem::replace(&mut this.bind_mut().state.warns_of_camera, is_due) != is_due {
            this.update_configuration_warnings();
        }
    }

    /// Whether the player has another camera that a game would start with. A cutscene's, elsewhere, is no fault.
    fn is_camera_passed_over(&self) -> bool {
        let is_free_to_choose = self.state.camera.get().is_none() && self.state.require_current;
        let chase =
            chase_camera_of_scene(&self.base()).filter(|chase| is_free_to_choose && !chase.is_current());
        let Some((chase, player)) =
            chase.filter(|chase| chase.is_inside_tree()).zip(self.base().get_parent())
        else {
            return false;
        };
        let cameras = player.find_children_ex("*").type_("Camera3D").owned(false).done();
        // With none marked as current, the first in the tree becomes so.
        let mut cameras = cameras.iter_shared().filter_map(|node| node.try_cast::<Camera3D>().ok());
        cameras.any(|other| other.is_inside_tree() && (other.is_current() || chase.is_greater_than(&other)))
    }
}
