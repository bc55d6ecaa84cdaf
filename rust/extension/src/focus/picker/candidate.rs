//! What a candidate says of itself. Reading a property may run its script.

use godot::prelude::*;

fn read(node: &Gd<Node3D>, name: &str) -> Option<Variant> {
    if !node.is_instance_valid() {
        return None;
    }
    let name = StringName::from(name);
    let property = Some(node.get(&name)).filter(|value| !value.is_nil());
    property.or_else(|| (node.is_instance_valid() && node.has_meta(&name)).then(|| node.get_meta(&name)))
}

pub fn is_enabled(node: &Gd<Node3D>) -> bool {
    read(node, "focus_enabled").is_none_or(|enabled| enabled.booleanize())
}

pub fn priority(node: &Gd<Node3D>) -> f64 {
    let priority = read(node, "focus_priority").and_then(|priority| priority.try_to_relaxed::<f64>().ok());
    priority.filter(|priority| !priority.is_nan()).unwrap_or_default()
}

/// An exported `focus_label` that was left empty counts as none.
pub fn label(node: &Gd<Node3D>) -> GString {
    let label = read(node, "focus_label").map(|label| label.stringify()).filter(|label| !label.is_empty());
    label.or_else(|| node.is_instance_valid().then(|| GString::from(&node.get_name()))).unwrap_or_default()
}
