use glam::{Affine3A, Vec3A};
use godot::prelude::*;

use super::quick;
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

    /// `node` is in the tree. One that has been freed is nowhere: NaN.
    #[inline]
    pub fn of(self, node: &Gd<Node3D>) -> Affine3A {
        let is_interpolated = self.interpolated && node.is_instance_valid();
        if is_interpolated {
            interpolated(node)
        } else {
            quick::global_transform(node).unwrap_or(Affine3A::NAN)
        }
    }

    #[inline]
    pub fn position_of(self, node: &Gd<Node3D>) -> Vec3A {
        if self.interpolated {
            self.of(node).translation
        } else {
            quick::global_position(node).unwrap_or(Vec3A::NAN)
        }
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
