//! Keeps the lists of actions, and the warnings about them, in step with the project's Input Map.

use godot::classes::{EditorInterface, ProjectSettings};
use godot::prelude::*;

use super::classes::is_ours;
use crate::binding::Connection;
use crate::input::offered_actions;

pub fn watch() -> Connection {
    let mut known = offered_actions();
    Connection::new(&ProjectSettings::singleton(), "settings_changed", move |_| {
        let actions = offered_actions();
        if std::mem::replace(&mut known, actions.clone()) == actions {
            return;
        }
        let Some(scene) = EditorInterface::singleton().get_edited_scene_root() else { return };
        let nodes = scene.find_children_ex("*").owned(false).done();
        for mut node in nodes.iter_shared().chain([scene]).filter(|node| is_ours(node)) {
            node.update_configuration_warnings();
            node.notify_property_list_changed();
        }
    })
}
