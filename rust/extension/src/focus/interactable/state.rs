use godot::classes::Material;
use godot::prelude::*;

use super::highlight::Highlight;
use crate::binding::NodeRef;

pub struct InteractableState {
    pub text: GString,
    pub action: StringName,
    pub hold_time: f32,
    pub enabled: bool,
    pub group: StringName,
    pub highlight_material: Option<Gd<Material>>,

    /// Its parent, until it has left the tree for good.
    pub host: NodeRef<Node3D>,
    /// The group that it wants its parent in.
    pub joined: Option<StringName>,
    /// The pickers that have it in focus, on a screen of this machine.
    pub viewers: Vec<InstanceId>,
    pub highlight: Option<Box<Highlight>>,
    /// What the editor shows.
    pub warnings: Vec<String>,
}

impl Default for InteractableState {
    fn default() -> Self {
        Self {
            text: GString::new(),
            action: StringName::default(),
            hold_time: 0.0,
            enabled: true,
            group: "focusable".into(),
            highlight_material: None,
            host: NodeRef::default(),
            joined: None,
            viewers: Vec::new(),
            highlight: None,
            warnings: Vec::new(),
        }
    }
}
