//! A figure that dissolves as a whole.

use glam::{Affine3A, Vec3A};
use godot::classes::{Camera3D, CollisionShape3D, MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use sightline_core::dissolve::{View, ease};
use sightline_core::geometry::{Aabb, InverseOrNan, OrientedBox};

use crate::binding::{NodeRef, ToGlam};
use crate::materials::{Drawable, drawable};
use crate::world::{Poses, Subtree, shape_box};

/// Beside a body's shapes, a part with under this share of their volume is a weapon or the like. An attacker must not
/// vanish because their sword is in the way.
const BULKY: f32 = 0.25;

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
        let Some(to_body) =
            Some(body.get_global_transform().to_glam().inverse_or_nan()).filter(|it| it.is_finite())
        else {
            return;
        };
        let skinned = |part: &Drawable| {
            let mesh = part.node.in_tree()?.clone().try_cast::<MeshInstance3D>().ok();
            mesh.filter(|mesh| mesh.get_skin_reference().is_some())
        };
        if let Some(mesh) = parts.iter().find_map(skinned) {
            let (children, stoop) = (body.get_children(), stoop_of(&mesh, to_body));
            let shapes = children.iter_shared().filter_map(|child| child.try_cast::<CollisionShape3D>().ok());
            self.boxes.extend(shapes.filter_map(|shape| {
                let Aabb { centre, half } = shape_box(&shape)?.transformed(&shape.get_transform().to_glam());
                let lost = Vec3A::Y * (stoop * 0.5).min(half.y);
                Some(Aabb { centre: centre - lost, half: half - lost })
            }));
        }
        let has_shapes = !self.boxes.is_empty();
        let least_bulk = self.boxes.iter().map(|shape| shape.half.element_product()).sum::<f32>() * BULKY;
        for part in parts.iter().filter(|part| !(part.is_flat() || (has_shapes && skinned(part).is_some()))) {
            let Some(node) = part.node.in_tree() else { continue };
            let pose = to_body * node.get_global_transform().to_glam();
            let own = node.get_aabb().to_glam();
            if own.half.element_product() * pose.matrix3.determinant().abs() >= least_bulk {
                self.boxes.push(own.transformed(&pose));
            }
        }
    }

    pub fn step(&mut self, view: &View, is_enemy: bool, poses: Poses, delta: f32) {
        let Some(pose) = self.body.in_tree().map(|body| poses.of(body)) else { return self.amount = 0.0 };
        let parts = self.boxes.iter().map(|&part| OrientedBox::placed(part, &pose));
        self.amount = ease(self.amount, view.in_the_way(parts, is_enemy), delta);
    }
}

/// How much lower a mesh's highest bone is than at rest. A corpse's collision shape goes on standing.
fn stoop_of(mesh: &Gd<MeshInstance3D>, to_body: Affine3A) -> f32 {
    let Some(skeleton) = mesh.try_get_node_as::<Skeleton3D>(&mesh.get_skeleton_path()) else { return 0.0 };
    let to_body = to_body * skeleton.get_global_transform().to_glam();
    let top = |pose_of: fn(&Skeleton3D, i32) -> Transform3D| {
        let places = (0..skeleton.get_bone_count()).map(|bone| pose_of(&skeleton, bone).origin.to_glam());
        places.map(|place| to_body.transform_point3a(place).y).fold(f32::MIN, f32::max)
    };
    (top(Skeleton3D::get_bone_global_rest) - top(Skeleton3D::get_bone_global_pose)).max(0.0)
}
