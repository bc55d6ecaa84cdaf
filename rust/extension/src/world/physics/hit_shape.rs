//! The one collision shape that a ray met.

use glam::Vec3A;
use godot::classes::{CollisionObject3D, CollisionShape3D, CsgShape3D};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, InverseOrNan};

use crate::binding::ToGlam;
use crate::world::bounds::unless_empty;
use crate::world::bounds::{polygon_box, shape_box};

/// How much larger than a thing a hollow shape may be, and still be its own.
const LOOSEST_SHELL: f32 = 2.1;
const SLACK: f32 = 0.005;

pub struct HitShape {
    node: Gd<Node3D>,
    /// In the node's own space.
    aabb: Aabb,
    /// Whether its box says nothing of what is inside it, as with a room's trimesh.
    is_hollow: bool,
}

impl HitShape {
    /// None for terrain, a GridMap, or a body that was made with no nodes.
    pub fn of(hit: &VarDictionary, collider: &Gd<Node>) -> Option<Self> {
        if let Ok(csg) = collider.clone().try_cast::<CsgShape3D>() {
            let is_hollow = !csg.is_class("CSGBox3D")
                || csg.find_children_ex("*").type_("CSGShape3D").owned(false).done().front().is_some();
            return Some(Self { aabb: unless_empty(csg.get_aabb())?, node: csg.upcast(), is_hollow });
        }
        let body = collider.clone().try_cast::<CollisionObject3D>().ok()?;
        let owner = body.shape_find_owner(hit.get("shape")?.try_to().ok()?);
        let node = body.shape_owner_get_owner(owner)?.try_cast::<Node3D>().ok()?;
        let (aabb, is_hollow) = match node.clone().try_cast::<CollisionShape3D>() {
            Ok(node) => {
                let shape = node.get_shape().filter(|shape| !shape.is_class("HeightMapShape3D"))?;
                (shape_box(&node)?, shape.is_class("ConcavePolygonShape3D"))
            }
            Err(node) => (polygon_box(&node.try_cast().ok()?)?, true),
        };
        Some(Self { node, aabb, is_hollow })
    }

    /// Whether it is wrapped round a point of a thing whose box is `thing`, and does not merely stand before it.
    pub fn encloses(&self, point: Vec3A, thing: Aabb) -> bool {
        let pose = self.node.get_global_transform().to_glam();
        let local = pose.inverse_or_nan().transform_point3a(point);
        let is_snug = || self.aabb.transformed(&pose).half.length() <= thing.half.length() * LOOSEST_SHELL;
        let depth = (self.aabb.half - (local - self.aabb.centre).abs()).min_element();
        depth > -SLACK && (!self.is_hollow || is_snug())
    }
}
