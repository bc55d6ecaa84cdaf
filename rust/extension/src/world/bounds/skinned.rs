//! The boxes of a skinned mesh, in the pose that is drawn.

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use glam::Affine3A;
use godot::classes::{MeshInstance3D, PhysicalBone3D, Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, BodyPart, InverseOrNan, Rigging, Trunk};

use super::attachment::bones_at_rest;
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
    /// It names binds, and not bones. With the inverse of the pose in which it was found.
    trunk: Option<(Trunk, Affine3A)>,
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

    /// `pose` is the mesh's, in a figure's coordinates.
    pub fn as_body_part(&mut self, id: i64, pose: Affine3A) -> Option<BodyPart> {
        let is_same_way_up =
            |(_, from): &(Trunk, Affine3A)| (pose * *from).y_axis.normalize_or_zero().y > 0.9;
        if !self.trunk.as_ref().is_some_and(is_same_way_up) {
            self.trunk = self.find_trunk(pose).map(|trunk| (trunk, pose.inverse_or_nan()));
        }
        let ((trunk, from), mut posed) =
            (self.trunk.as_ref().filter(|found| found.1.is_finite())?, None::<Aabb>);
        self.visit_binds(trunk.bones.iter().copied(), pose, &mut |aabb, pose| {
            let aabb = aabb.transformed(&pose);
            posed = Some(posed.map_or(aabb, |posed| posed.union(aabb)));
        });
        let (rest, volume) = trunk.at_rest(&(pose * *from));
        let rigging = if trunk.is_upright { Rigging::Spine(rest) } else { Rigging::Limb };
        Some(BodyPart { id, bounds: posed?, volume, slenderness: 1.0, rigging })
    }

    fn find_trunk(&self, pose: Affine3A) -> Option<Trunk> {
        let skeleton = self.skeleton.is_instance_valid().then_some(&self.skeleton)?;
        let mut binds = vec![None; skeleton.get_bone_count() as usize];
        for (bind, &bone) in self.bones.iter().enumerate() {
            if let Some(slot) = binds.get_mut(bone as usize) {
                *slot = Some(bind);
            }
        }
        let bones = bones_at_rest(skeleton, pose, |bone| *self.boxes.get(binds[bone]?)?);
        let mut trunk = Trunk::of(&bones, pose.x_axis.normalize_or_zero())?;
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
