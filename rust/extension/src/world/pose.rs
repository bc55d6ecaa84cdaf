use glam::{Affine3A, Vec3A};
use godot::prelude::*;
use sightline_core::engine::Spatial;

use super::ffi;
use crate::binding::{ToGlam, engine_version};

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
            engine_version().drawn_pose(Interpolated(node.clone()))
        } else {
            ffi::global_transform(node).unwrap_or(Affine3A::NAN)
        }
    }

    /// None if it has been freed, or is out of the tree.
    #[inline]
    pub fn if_in_tree(self, node: &Gd<Node3D>) -> Option<Affine3A> {
        ffi::is_inside_tree(node).then(|| self.of(node))
    }

    #[inline]
    pub fn position_of(self, node: &Gd<Node3D>) -> Vec3A {
        if self.interpolated {
            self.of(node).translation
        } else {
            ffi::global_position(node).unwrap_or(Vec3A::NAN)
        }
    }
}

struct Interpolated(Gd<Node3D>);

impl Spatial for Interpolated {
    fn is_interpolated(&self) -> bool {
        self.0.is_physics_interpolated()
    }

    fn parent(&self) -> Option<Self> {
        self.0.get_parent_node_3d().map(Self)
    }

    fn local(&self) -> Affine3A {
        self.0.get_transform().to_glam()
    }

    fn global(&self) -> Affine3A {
        self.0.get_global_transform().to_glam()
    }

    fn global_interpolated(&mut self) -> Affine3A {
        self.0.get_global_transform_interpolated().to_glam()
    }
}
