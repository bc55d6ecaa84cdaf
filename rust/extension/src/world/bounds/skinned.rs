//! The boxes of a skinned mesh, in the pose that is drawn.

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use glam::Affine3A;
use godot::classes::{MeshInstance3D, PhysicalBone3D, Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;
use sightline_core::geometry::Aabb;

use super::meshes::{BindBoxes, Meshes};
use crate::binding::{Connection, ToGlam};
use crate::world::subtree::Signals;

pub struct Skinned {
    skeleton: Gd<Skeleton3D>,
    boxes: Rc<BindBoxes>,
    /// The bone of each bind.
    bones: Vec<i32>,
    modified: Option<ModifiedPoses>,
}

/// A skeleton has the poses that IK or a ragdoll gives it only while it emits `skeleton_updated`.
struct ModifiedPoses {
    /// By bind. Empty until the first update.
    poses: Arc<Mutex<Vec<Option<Affine3A>>>>,
    _connection: Connection,
}

impl Skinned {
    /// `signals` are those that have the mesh read again.
    pub fn of(instance: &Gd<MeshInstance3D>, meshes: &mut Meshes, signals: &mut Signals) -> Option<Self> {
        let skin = instance.get_skin_reference()?.get_skin()?;
        let skeleton =
            instance.get_node_or_null(&instance.get_skeleton_path())?.try_cast::<Skeleton3D>().ok()?;
        signals.on(&skeleton, "child_order_changed");
        let boxes = meshes.bind_boxes(&instance.get_mesh()?, &skin);
        skeleton.is_instance_valid().then_some(())?;
        let bones = (0..skin.get_bind_count()).map(|bind| match skin.get_bind_name(bind) {
            name if name.is_empty() => skin.get_bind_bone(bind),
            name => skeleton.find_bone(&GString::from(&name)),
        });
        let bones: Vec<_> = bones.collect();
        let modifies = |child: Gd<Node>| {
            child.is_dynamic_class_of::<SkeletonModifier3D>() || child.is_dynamic_class_of::<PhysicalBone3D>()
        };
        let modified = skeleton
            .get_children()
            .iter_shared()
            .any(modifies)
            .then(|| ModifiedPoses::follow(&skeleton, bones.clone()));
        boxes.iter().any(Option::is_some).then_some(Self { skeleton, boxes, bones, modified })
    }

    /// Calls `visit` with each bone's box and its world transform. `pose` is the mesh's.
    pub fn visit(&self, pose: Affine3A, visit: &mut impl FnMut(Aabb, Affine3A)) {
        let modified = self
            .modified
            .as_ref()
            .map(|modified| modified.poses.lock().unwrap_or_else(PoisonError::into_inner).clone());
        let modified = modified.filter(|poses| !poses.is_empty());
        let bone_count = if self.skeleton.is_instance_valid() { self.skeleton.get_bone_count() } else { 0 };
        for (bind, (aabb, &bone)) in self.boxes.iter().zip(&self.bones).enumerate() {
            if let Some(aabb) = aabb.filter(|_| (0..bone_count).contains(&bone)) {
                let known = modified.as_ref().and_then(|poses| poses[bind]);
                visit(
                    aabb,
                    pose * known.unwrap_or_else(|| self.skeleton.get_bone_global_pose(bone).to_glam()),
                );
            }
        }
    }
}

impl ModifiedPoses {
    fn follow(skeleton: &Gd<Skeleton3D>, bones: Vec<i32>) -> Self {
        let (id, poses) = (skeleton.instance_id(), Arc::new(Mutex::new(Vec::new())));
        let shared = poses.clone();
        let _connection = Connection::from_any_thread(skeleton, "skeleton_updated", move |_| {
            let Ok(skeleton) = Gd::<Skeleton3D>::try_from_instance_id(id) else { return };
            let known = 0..skeleton.get_bone_count();
            let now = bones
                .iter()
                .map(|&bone| known.contains(&bone).then(|| skeleton.get_bone_global_pose(bone).to_glam()))
                .collect();
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = now;
        });
        Self { poses, _connection }
    }
}
