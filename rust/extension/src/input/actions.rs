//! The project's Input Map.

use std::cell::RefCell;

use godot::classes::{Engine, InputMap, ProjectSettings};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use crate::binding::{Diagnostics, is_in_editor};

thread_local! {
    /// Each missing action, with the property that names it and the node that it was reported for.
    static REPORTED: RefCell<Vec<(String, &'static str, InstanceId)>> = const { RefCell::new(Vec::new()) };
    /// The inspector's list, and the frame that it is of. Selecting a node asks for it thousands of times.
    static OFFERED: RefCell<(Option<u64>, String)> = const { RefCell::new((None, String::new())) };
}

/// Of Godot's own actions, those that a game plays with. The other eighty are for editing text and the like.
const BUILT_IN: [&str; 7] =
    ["ui_accept", "ui_select", "ui_cancel", "ui_left", "ui_right", "ui_up", "ui_down"];

/// The project's own actions, and then the built-in ones.
pub fn offered_actions() -> Vec<String> {
    let settings = ProjectSettings::singleton().get_property_list();
    let names = settings.iter_shared().map(|setting| setting.at("name").to_string());
    let actions = names.filter_map(|name| name.strip_prefix("input/").map(String::from));
    // Only a built-in setting has a value to go back to.
    let is_own = |action: &String| {
        ProjectSettings::singleton().property_get_revert(&format!("input/{action}")).is_nil()
    };
    actions.filter(is_own).chain(BUILT_IN.map(String::from)).collect()
}

/// Gives a property that names an action a list of them in the inspector. Any other name can still be typed.
pub fn offer_actions(property: &mut PropertyInfo) {
    if property.variant_type == VariantType::STRING_NAME
        && is_in_editor()
        && property.property_name.ends_with("action")
    {
        let frame = Engine::singleton().get_process_frames();
        if OFFERED.with_borrow(|offered| offered.0 != Some(frame)) {
            let mut actions = offered_actions();
            actions.retain(|action| !action.contains(','));
            OFFERED.set((Some(frame), actions.join(",")));
        }
        property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
        property.hint_info.hint_string = OFFERED.with_borrow(|offered| GString::from(&offered.1));
    }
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
