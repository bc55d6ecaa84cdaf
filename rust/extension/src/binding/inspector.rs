use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

pub fn is_in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Takes properties that do not apply out of the inspector. They are still saved.
pub fn hide_unless(property: &mut PropertyInfo, rules: &[(bool, &[&str])]) {
    if !is_in_editor() {
        return;
    }
    let name = property.property_name.to_string();
    if rules.iter().any(|(applies, names)| !applies && names.contains(&name.as_str())) {
        property.usage =
            PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::EDITOR.ord());
    }
}

/// Brings the editor's view of a node up to date after one of its properties has changed.
pub fn refresh_inspector(mut node: Gd<Node>, hides_others: bool) {
    if !is_in_editor() || !node.is_inside_tree() {
        return;
    }
    node.update_configuration_warnings();
    if hides_others {
        node.notify_property_list_changed();
    }
    if let Ok(mut spatial) = node.try_cast::<Node3D>() {
        spatial.update_gizmos();
    }
}

/// For warnings about what no signal tells of, such as a new mesh or action. Nodes take turns.
pub fn is_turn_to_check_warnings(node: InstanceId) -> bool {
    const FRAMES_BETWEEN_CHECKS: u64 = 30;
    let turn = Engine::singleton().get_process_frames().wrapping_add(node.to_i64() as u64);
    turn.is_multiple_of(FRAMES_BETWEEN_CHECKS)
}
