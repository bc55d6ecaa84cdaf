//! Whether a part under a BoneAttachment3D is worn or held.

use glam::{Affine3A, Vec3A};
use godot::classes::{BoneAttachment3D, Skeleton3D};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, BodyPart, Bone, InverseOrNan, Rigging, is_limb};

use crate::binding::{NodeRef, ToGlam, lineage};
use crate::world::Poses;

pub struct Attachment {
    node: NodeRef<BoneAttachment3D>,
    /// The bone that it was last on, and whether that is a limb's. A game may sheathe a sword by changing it.
    bone: Option<(i32, bool)>,
}

impl Attachment {
    /// The nearest one between a part and its figure.
    pub fn above(part: &Gd<Node3D>, figure: InstanceId) -> Option<Self> {
        let mut above = lineage(part.clone().upcast()).take_while(|node| node.instance_id() != figure);
        let node = above.find_map(|node| node.try_cast::<BoneAttachment3D>().ok())?;
        Some(Self { node: NodeRef::to(&node), bone: None })
    }

    /// `aabb` is the part's own box, and `pose` takes that into the world.
    pub fn rig(
        &mut self,
        part: BodyPart,
        aabb: Aabb,
        pose: &Affine3A,
        to_figure: &Affine3A,
        poses: Poses,
    ) -> Option<BodyPart> {
        let node = self.node.in_tree()?;
        let (skeleton, bone) = (node.get_skeleton()?, node.get_bone_idx());
        (0..skeleton.get_bone_count()).contains(&bone).then_some(())?;
        let place = *to_figure * poses.of(&skeleton.clone().upcast());
        let known = self.bone.filter(|known| known.0 == bone).unwrap_or_else(|| {
            let right: Vec3A = place.x_axis.normalize_or_zero();
            (bone, is_limb(&bones_at_rest(&skeleton, place, |_| None), bone as usize, right))
        });
        if self.bone.insert(known).1 {
            return Some(BodyPart { rigging: Rigging::Held, ..part });
        }
        let on_bone = poses.of(&node.clone().upcast()).inverse_or_nan() * *pose;
        let rest = aabb.transformed(&(place * skeleton.get_bone_global_rest(bone).to_glam() * on_bone));
        rest.is_finite().then(|| part.worn(rest))
    }
}

/// `pose` is the skeleton's. `bounds` gives a bone's box in its own coordinates.
pub fn bones_at_rest(
    skeleton: &Skeleton3D,
    pose: Affine3A,
    bounds: impl Fn(usize) -> Option<Aabb>,
) -> Vec<Bone> {
    Vec::from_iter((0..skeleton.get_bone_count()).map(|bone| {
        let rest = pose * skeleton.get_bone_global_rest(bone).to_glam();
        Bone {
            parent: skeleton.get_bone_parent(bone).try_into().ok(),
            origin: rest.translation,
            bounds: bounds(bone as usize).map(|aabb| aabb.transformed(&rest)),
        }
    }))
}
