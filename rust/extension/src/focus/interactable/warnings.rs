//! What is wrong with an interactable's set-up.

use godot::classes::{CollisionPolygon3D, CollisionShape3D, GeometryInstance3D, MeshInstance3D};
use godot::prelude::*;

use super::class::FocusInteractable3D;
use crate::input::{action_warning, check_action};
use crate::world::{is_grid, is_solid};

impl FocusInteractable3D {
    pub(super) fn editor_warnings(&self) -> Vec<String> {
        let no_group = self.state.group.is_empty().then_some("Group is empty, so no picker finds it.");
        let faults = nothing_to_measure(&self.base()).into_iter().chain(no_group).map(String::from);
        faults.chain(action_warning("Action", &self.state.action)).collect()
    }

    pub(super) fn keep_editor_warnings_current(mut this: Gd<Self>) {
        let warnings = this.bind().editor_warnings();
        if std::mem::replace(&mut this.bind_mut().state.warnings, warnings.clone()) != warnings {
            this.update_configuration_warnings();
        }
    }

    /// For a running game, once its scripts have had the frame in which to finish the set-up.
    pub(super) fn report_faults(mut this: Gd<Self>) {
        let (id, fault) = (this.instance_id(), nothing_to_measure(&this));
        let fault = fault.map(|fault| format!("{fault} It is at {}.", this.get_path()));
        let Self { state, diagnostics, .. } = &mut *this.bind_mut();
        check_action(id, "action", &state.action, diagnostics);
        fault.inspect(|fault| diagnostics.warning("parent", fault));
    }
}

fn nothing_to_measure(node: &Node) -> Option<&'static str> {
    match node.get_parent().map(Gd::try_cast::<Node3D>) {
        Some(Ok(parent)) => (!is_part(&parent, true) && !has_parts(&parent.upcast())).then_some(
            "Its parent has no mesh or collision shape to measure, so it is picked as a single point.",
        ),
        _ => Some("Its parent is not a Node3D, so there is nothing to measure or to pick."),
    }
}

fn has_parts(node: &Gd<Node>) -> bool {
    let is_one = |child: &Gd<Node>| child.clone().try_cast().is_ok_and(|child| is_part(&child, false));
    node.get_children().iter_shared().any(|child| is_one(&child) || has_parts(&child))
}

fn is_part(node: &Gd<Node3D>, is_parent: bool) -> bool {
    match_class! { node.clone(),
        mesh @ MeshInstance3D => mesh.get_mesh().is_some(),
        shape @ CollisionShape3D => shape.get_shape().is_some(),
        _ @ CollisionPolygon3D => true,
        _ @ GeometryInstance3D => is_parent || is_solid(node),
        _ => is_grid(node),
    }
}
