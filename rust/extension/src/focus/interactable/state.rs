use godot::classes::Material;
use godot::prelude::*;

use crate::binding::NodeRef;

pub struct InteractableState {
    pub text: GString,
    pub action: StringName,
    pub hold_time: f32,
    pub enabled: bool,
    pub group: StringName,
    pub highlight_material: Option<Gd<Material>>,

    /// Its own.
    pub id: InstanceId,
    /// Whether it has only just entered the tree, and so does not yet give its parent the group.
    pub awaits_set_up: bool,
    /// Its parent, until it has left the tree for good.
    pub host: NodeRef<Node3D>,
    /// The group that it wants its parent in.
    pub joined: Option<StringName>,
    /// The pickers that have it in focus, on a screen of this machine.
    pub viewers: Vec<InstanceId>,

    /// What the editor shows.
    pub warnings: Vec<String>,
}

impl InteractableState {
    pub fn new(id: InstanceId) -> Self {
        Self {
            id,
            awaits_set_up: false,
            text: GString::new(),
            action: StringName::default(),
            hold_time: 0.0,
            enabled: true,
            group: "focusable".into(),
            highlight_material: None,
            host: NodeRef::default(),
            joined: None,
            viewers: Vec::new(),

            warnings: Vec::new(),
        }
    }
}
