//! The project's Input Map.

use godot::classes::{InputMap, ProjectSettings};
use godot::prelude::*;

use crate::binding::is_in_editor;

/// The editor's own InputMap holds the editor's shortcuts, and none of the project's actions.
pub fn action_exists(action: &StringName) -> bool {
    if is_in_editor() {
        ProjectSettings::singleton().has_setting(&format!("input/{action}"))
    } else {
        InputMap::singleton().has_action(action)
    }
}
