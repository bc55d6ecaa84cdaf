//! Hears which shader a built-in material has. Scripts have no other way to it.
//!
//! `Material.inspect_native_shader_code()` is the editor's. It makes a deferred call on each node of one group.

use godot::classes::Material;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::node::{Role, SightlineDriver};
use crate::binding::NodeRef;

const GROUP: &str = "_native_shader_source_visualizer";

#[derive(Default)]
pub struct ShaderInbox(NodeRef<SightlineDriver>);

impl ShaderInbox {
    /// For a deferred call, in a game: the editor listens to that group too. It may run scripts.
    pub fn ask(&mut self, materials: &[Gd<Material>], tree: &Gd<SceneTree>) {
        if self.0.in_tree().is_none()
            && let Some(mut root) = tree.get_root()
        {
            let mut inbox = SightlineDriver::in_role(Role::Inbox(Vec::new()));
            inbox.add_to_group(GROUP);
            self.0 = NodeRef::to(&inbox);
            root.add_child_ex(&inbox).internal(InternalMode::FRONT).done();
        }
        self.answers();
        materials.iter().for_each(|material| material.clone().inspect_native_shader_code());
    }

    /// In the order of asking, for a call that was deferred after that.
    pub fn answers(&mut self) -> Vec<Rid> {
        let Some(inbox) = self.0.get_mut() else { return Vec::new() };
        match &mut inbox.bind_mut().role {
            Role::Inbox(shaders) => std::mem::take(shaders),
            _ => Vec::new(),
        }
    }
}

impl Drop for ShaderInbox {
    fn drop(&mut self) {
        if let Some(inbox) = self.0.get_mut() {
            inbox.remove_from_group(GROUP);
            inbox.queue_free();
        }
    }
}
