//! The project's Input Map.

use std::cell::RefCell;

use godot::classes::{InputMap, ProjectSettings};
use godot::prelude::*;

use crate::binding::{Diagnostics, is_in_editor};

thread_local! {
    /// Each missing action, with the property that names it and the node that it was reported for.
    static REPORTED: RefCell<Vec<(String, &'static str, InstanceId)>> = const { RefCell::new(Vec::new()) };
}

/// For the editor. `property` is as the inspector writes it.
pub fn action_warning(property: &str, action: &StringName) -> Option<String> {
    (!action.is_empty() && !action_exists(action))
        .then(|| format!("{property}: there is no action \"{action}\" in the project's Input Map."))
}

/// For a running game. Every door may name one action, so it is told once for as long as that `node` exists.
pub fn check_action(
    node: InstanceId,
    property: &'static str,
    action: &StringName,
    diagnostics: &Diagnostics,
) {
    if action.is_empty() || action_exists(action) {
        return;
    }
    let action = action.to_string();
    REPORTED.with_borrow_mut(|reported| {
        reported.retain(|(.., node)| node.lookup_validity());
        if !reported.iter().any(|known| known.0 == action && known.1 == property) {
            let named_by = Gd::<Node>::try_from_instance_id(node).ok().filter(|node| node.is_inside_tree());
            let place =
                named_by.map(|node| format!(" It is named at {}.", node.get_path())).unwrap_or_default();
            diagnostics.warning_each_time(
                property,
                format_args!("there is no action \"{action}\" in the Input Map.{place}"),
            );
            reported.push((action, property, node));
        }
    });
}

/// The editor's own InputMap holds the editor's shortcuts, and none of the project's actions.
fn action_exists(action: &StringName) -> bool {
    if is_in_editor() {
        ProjectSettings::singleton().has_setting(&format!("input/{action}"))
    } else {
        InputMap::singleton().has_action(action)
    }
}
