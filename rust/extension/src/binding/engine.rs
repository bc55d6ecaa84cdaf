//! Facts of the running engine that its API of 4.4 does not give.

use godot::classes::DisplayServer;
use godot::classes::node::{AutoTranslateMode, ProcessMode};
use godot::init::GdextBuild;
use godot::prelude::*;
use sightline_core::engine::Version;

pub fn engine_version() -> Version {
    let (major, minor, _) = GdextBuild::godot_runtime_version_triple();
    Version(major, minor)
}

/// A node, and then each of its ancestors.
pub fn lineage(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), |node| node.get_parent())
}

pub fn can_auto_translate(node: Gd<Node>) -> bool {
    let mut modes = lineage(node).map(|node| node.get_auto_translate_mode());
    modes.find(|&mode| mode != AutoTranslateMode::INHERIT) != Some(AutoTranslateMode::DISABLED)
}

/// Whether its process mode comes to Disabled. `can_process` is false in a pause too.
pub fn is_disabled(node: Gd<Node>) -> bool {
    let mode = || {
        lineage(node.clone()).map(|node| node.get_process_mode()).find(|&mode| mode != ProcessMode::INHERIT)
    };
    !node.can_process() && mode() == Some(ProcessMode::DISABLED)
}

pub fn is_headless() -> bool {
    DisplayServer::singleton().get_name() == "headless"
}
