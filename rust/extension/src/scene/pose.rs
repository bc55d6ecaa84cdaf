use glam::{Affine3A, Vec3A};
use godot::prelude::*;

use crate::support::ToGlam;

/// Reads the poses that are rendered.
#[derive(Clone, Copy, Default)]
pub struct Poses {
    pub interpolated: bool,
}

impl Poses {
    /// `node` is any node in the tree.
    pub fn of_tree(node: &Node) -> Self {
        Self {
            interpolated: node.get_tree_or_null().is_some_and(|tree| tree.is_physics_interpolation_enabled()),
        }
    }

    #[inline]
    pub fn of(self, node: &Gd<Node3D>) -> Affine3A {
        if self.interpolated { interpolated(node) } else { node.get_global_transform().to_glam() }
    }

    #[inline]
    pub fn position_of(self, node: &Gd<Node3D>) -> Vec3A {
        if self.interpolated { interpolated(node).translation } else { node.get_global_position().to_glam() }
    }
}

/// The engine works out interpolated poses before `_process`. A node that opts out may have moved
/// since then, so only the part that it inherits is taken from there.
fn interpolated(node: &Gd<Node3D>) -> Affine3A {
    let (mut node, mut local) = (node.clone(), Affine3A::IDENTITY);
    while !node.is_physics_interpolated() {
        match node.get_parent_node_3d() {
            Some(parent) => {
                local = node.get_transform().to_glam() * local;
                node = parent;
            }
            None => return node.get_global_transform().to_glam() * local,
        }
    }
    node.get_global_transform_interpolated().to_glam() * local
}
