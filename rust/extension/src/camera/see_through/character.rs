//! A figure that dissolves as a whole.

use godot::classes::{Camera3D, CollisionShape3D, MeshInstance3D};
use godot::prelude::*;
use sightline_core::dissolve::{View, ease};
use sightline_core::geometry::{Aabb, OrientedBox};

use crate::binding::{NodeRef, ToGlam};
use crate::materials::{Drawable, drawable};
use crate::world::{Poses, Subtree, shape_box};

/// The meshes of a character or a vehicle.
#[derive(Default)]
pub struct Figure(Subtree<Drawable>);

impl Figure {
    /// Returns whether they may have changed. What the camera carries, such as a first-person weapon, is left out.
    pub fn refresh(&mut self, root: InstanceId, camera: &Gd<Camera3D>) -> bool {
        self.0.refresh(root, usize::MAX, |node, _| drawable(node).filter(|_| !camera.is_ancestor_of(node)))
    }

    pub fn parts(&self) -> &[Drawable] {
        self.0.items()
    }
}

/// Another CharacterBody3D, near the line of sight.
pub struct Character {
    pub body: NodeRef<Node3D>,
    pub figure: Figure,
    /// In the body's own coordinates.
    pub boxes: Vec<Aabb>,
    pub amount: f32,
}

impl Character {
    pub fn new(body: NodeRef<Node3D>) -> Self {
        Self { body, figure: Figure::default(), boxes: Vec::new(), amount: 0.0 }
    }

    /// A skinned mesh's own box is of its rest pose, arms out, so the body's shapes stand for it. It may run scripts.
    pub fn measure(&mut self, parts: &[Drawable]) {
        let Some(body) = self.body.in_tree() else { return };
        let Some(to_body) = Some(body.get_global_transform().to_glam().inverse()).filter(|it| it.is_finite())
        else {
            return;
        };
        let is_skinned = |part: &&Drawable| {
            let mesh = part.node.get().and_then(|node| node.clone().try_cast::<MeshInstance3D>().ok());
            mesh.is_some_and(|mesh| mesh.get_skin_reference().is_some())
        };
        if parts.iter().any(|part| is_skinned(&part)) {
            let children = body.get_children();
            let shapes = children.iter_shared().filter_map(|child| child.try_cast::<CollisionShape3D>().ok());
            self.boxes.extend(
                shapes.filter_map(|shape| {
                    Some(shape_box(&shape)?.transformed(&shape.get_transform().to_glam()))
                }),
            );
        }
        let has_shapes = !self.boxes.is_empty();
        for part in parts.iter().filter(|part| !(part.is_flat() || (has_shapes && is_skinned(part)))) {
            let Some(node) = part.node.in_tree() else { continue };
            let pose = to_body * node.get_global_transform().to_glam();
            self.boxes.push(node.get_aabb().to_glam().transformed(&pose));
        }
    }

    pub fn step(&mut self, view: &View, is_enemy: bool, poses: Poses, delta: f32) {
        let Some(pose) = self.body.in_tree().map(|body| poses.of(body)) else { return self.amount = 0.0 };
        let parts = self.boxes.iter().map(|&part| OrientedBox::placed(part, &pose));
        self.amount = ease(self.amount, view.in_the_way(parts, is_enemy), delta);
    }
}
