//! Tells a skeleton's trunk from its limbs, by its rest pose.
//!
//! All is in the figure's own coordinates, with Y up. `right` is a unit vector across its shoulders.

use glam::{Affine3A, Vec3A, Vec3Swizzles};

use super::Aabb;

/// A bone is a limb's once it, or one above it, is farther from the spine than this share of the skeleton's height.
const SPINE_RADIUS: f32 = 0.14;
/// With less than this share of its bulk on the spine, a mesh does not stand upright.
const LEAST_TRUNK: f32 = 0.3;
/// Only so many of the trunk's bones are followed.
const KEY_BONES: usize = 6;

/// One bone, at rest.
#[derive(Clone, Copy, Debug)]
pub struct Bone {
    pub parent: Option<usize>,
    pub origin: Vec3A,
    /// Of the vertices that it moves.
    pub bounds: Option<Aabb>,
}

/// The bones that stand for a skinned mesh's body.
#[derive(Clone, Debug)]
pub struct Trunk {
    /// The highest and the bulkiest.
    pub bones: Vec<usize>,
    volume: f32,
    rest: Aabb,
    pub is_upright: bool,
}

impl Trunk {
    pub fn of(skeleton: &[Bone], right: Vec3A) -> Option<Self> {
        let skinned = || skeleton.iter().enumerate().filter_map(|(index, bone)| Some((index, bone.bounds?)));
        let whole = skinned().map(|(_, bounds)| bounds).reduce(Aabb::union)?;
        let (spine, radius) = spine_of(skeleton)?;
        let is_near = |(index, bounds): (usize, Aabb), distance: &dyn Fn(Vec3A) -> f32| {
            lineage(skeleton, index).all(|place| distance(place - spine) <= radius)
                && distance(bounds.centre - spine) <= radius * 1.5
        };
        let volume = skinned().map(|(_, bounds)| volume_of(bounds)).sum();
        let mut bones = Vec::from_iter(skinned().filter(|&bone| is_near(bone, &|way| way.xz().length())));
        let is_upright =
            bones.iter().map(|&(_, bounds)| volume_of(bounds)).sum::<f32>() >= volume * LEAST_TRUNK;
        if !is_upright {
            bones = skinned().collect();
        }
        let rest = bones.iter().map(|&(_, bounds)| bounds).reduce(Aabb::union)?;
        // A stooping head or a horn is far from the spine, but is no arm.
        let midline = skinned().filter(|&bone| is_near(bone, &|way| way.dot(right).abs()));
        let highest = midline.chain(bones.clone()).max_by(|a, b| a.1.max().y.total_cmp(&b.1.max().y))?;
        bones.sort_by(|a, b| volume_of(b.1).total_cmp(&volume_of(a.1)));
        let others = bones.iter().map(|bone| bone.0).filter(|&bone| bone != highest.0);
        let count = if is_upright { KEY_BONES } else { KEY_BONES * 3 };
        Some(Self {
            bones: std::iter::once(highest.0).chain(others).take(count).collect(),
            volume,
            rest: Aabb::between(rest.min().with_y(whole.min().y), rest.max().with_y(highest.1.max().y)),
            is_upright,
        })
    }

    /// Its box at rest and the mesh's volume, when the mesh has moved by `change` since the trunk was found.
    pub fn at_rest(&self, change: &Affine3A) -> (Aabb, f32) {
        (self.rest.transformed(change), self.volume * change.matrix3.determinant().abs())
    }
}

/// What is on such a bone is held, and what is on any other is worn.
pub fn is_limb(skeleton: &[Bone], bone: usize, right: Vec3A) -> bool {
    spine_of(skeleton).is_some_and(|(spine, radius)| {
        lineage(skeleton, bone).any(|place| (place - spine).dot(right).abs() > radius)
    })
}

/// A sprite has no volume, but one may still be bulkier than another.
pub(super) fn volume_of(bounds: Aabb) -> f32 {
    (bounds.half * 2.0).max(Vec3A::splat(0.02)).element_product()
}

/// A point on it, and its radius.
fn spine_of(skeleton: &[Bone]) -> Option<(Vec3A, f32)> {
    let boxes = skeleton.iter().flat_map(|bone| bone.bounds.into_iter().chain([Aabb::point(bone.origin)]));
    Some((skeleton.first()?.origin, boxes.reduce(Aabb::union)?.half.y * 2.0 * SPINE_RADIUS))
}

/// The origins of a bone and of those above it.
fn lineage(skeleton: &[Bone], bone: usize) -> impl Iterator<Item = Vec3A> {
    std::iter::successors(skeleton.get(bone), |bone| skeleton.get(bone.parent?))
        .take(skeleton.len())
        .map(|bone| bone.origin)
}
