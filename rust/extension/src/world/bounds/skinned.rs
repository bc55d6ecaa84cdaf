//! The boxes of a skinned mesh, in the pose that is drawn.

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use glam::Affine3A;
use godot::classes::{MeshInstance3D, PhysicalBone3D, Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, Bone, Trunk};

use super::meshes::{BindBoxes, bind_boxes};
use crate::binding::{Connection, ToGlam};
use crate::world::ffi;
use crate::world::subtree::Signals;

pub struct Skinned {
    skeleton: Gd<Skeleton3D>,
    boxes: Rc<BindBoxes>,
    /// The bone of each bind.
    bones: Vec<i32>,
    modified: Option<ModifiedPoses>,
    /// Found on first use. It names binds, and not bones.
    trunk: Option<Option<Trunk>>,
}

/// A skeleton has the poses that IK or a ragdoll gives it only while it emits `skeleton_updated`.
struct ModifiedPoses {
    /// By bind. Empty until the first update.
    poses: Arc<Mutex<Vec<Option<Affine3A>>>>,
    _connection: Connection,
}

impl Skinned {
    /// `signals` are those that have the mesh read again.
    pub fn of(instance: &Gd<MeshInstance3D>, signals: &mut Signals) -> Option<Self> {
        let skin = instance.get_skin_reference()?.get_skin()?;
        let skeleton =
            instance.get_node_or_null(&instance.get_skeleton_path())?.try_cast::<Skeleton3D>().ok()?;
        signals.on(&skeleton, "child_order_changed");
        let boxes = bind_boxes(&instance.get_mesh()?, &skin);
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
        boxes.iter().any(Option::is_some).then_some(Self { skeleton, boxes, bones, modified, trunk: None })
    }

    /// Calls `visit` with each bone's box and its world transform. `pose` is the mesh's.
    pub fn visit(&self, pose: Affine3A, visit: &mut impl FnMut(Aabb, Affine3A)) {
        self.visit_binds(0..self.bones.len(), pose, visit);
    }

    /// The box round its trunk, and its volume. `pose` is the mesh's, in a figure's coordinates.
    pub fn trunk(&mut self, pose: Affine3A) -> Option<(Aabb, f32)> {
        if self.trunk.is_none() {
            self.trunk = Some(self.find_trunk(pose));
        }
        let (trunk, mut posed) = (self.trunk.as_ref()?.as_ref()?, None::<Aabb>);
        self.visit_binds(trunk.bones.iter().copied(), pose, &mut |aabb, pose| {
            let aabb = aabb.transformed(&pose);
            posed = Some(posed.map_or(aabb, |posed| posed.union(aabb)));
        });
        Some((trunk.bounds(posed?), trunk.volume))
    }

    fn find_trunk(&self, pose: Affine3A) -> Option<Trunk> {
        let skeleton = self.skeleton.is_instance_valid().then_some(&self.skeleton)?;
        let mut binds = vec![None; skeleton.get_bone_count() as usize];
        for (bind, &bone) in self.bones.iter().enumerate() {
            if let Some(slot) = binds.get_mut(bone as usize) {
                *slot = Some(bind);
            }
        }
        let bones = (0..).zip(&binds).map(|(bone, bind)| {
            let rest = pose * skeleton.get_bone_global_rest(bone).to_glam();
            let bounds = bind.and_then(|bind| *self.boxes.get(bind)?).map(|aabb| aabb.transformed(&rest));
            Bone { parent: skeleton.get_bone_parent(bone).try_into().ok(), origin: rest.translation, bounds }
        });
        let mut trunk = Trunk::of(&Vec::from_iter(bones))?;
        trunk.bones = trunk.bones.iter().filter_map(|&bone| binds[bone]).collect();
        Some(trunk)
    }

    fn visit_binds(
        &self,
        binds: impl Iterator<Item = usize>,
        pose: Affine3A,
        visit: &mut impl FnMut(Aabb, Affine3A),
    ) {
        let modified = self
            .modified
            .as_ref()
            .map(|modified| modified.poses.lock().unwrap_or_else(PoisonError::into_inner).clone());
        let modified = modified.filter(|poses| !poses.is_empty());
        let bone_count = if self.skeleton.is_instance_valid() { self.skeleton.get_bone_count() } else { 0 };
        for bind in binds {
            if let (Some(&Some(aabb)), Some(&bone)) = (self.boxes.get(bind), self.bones.get(bind))
                && (0..bone_count).contains(&bone)
                && let Some(posed) = modified
                    .as_ref()
                    .and_then(|poses| poses[bind])
                    .or_else(|| ffi::bone_pose(&self.skeleton, bone))
            {
                visit(aabb, pose * posed);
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
