//! How far a node reaches from its origin, at most. It is far cheaper than its bounds, and connects to no node.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use glam::Affine3A;
use godot::classes::{CollisionPolygon3D, CollisionShape3D, GeometryInstance3D, MeshInstance3D, Viewport};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::geometry::{Aabb, InverseOrNan};

use super::actor::is_solid;
use super::grid::is_grid;
use super::piece::{box_of_shape, polygon_box};
use crate::binding::{ToGlam, Watch};
use crate::world::ffi;

/// A pose takes a skinned mesh this many times as far as it is at rest.
const POSED: f32 = 1.5;

/// The box of each mesh and shape, until it changes.
type Boxes = FxHashMap<InstanceId, (Option<Aabb>, Watch)>;

thread_local! {
    // Emptied by `forget_extents`, since the main thread ends after the engine.
    static BOXES: ManuallyDrop<RefCell<Boxes>> = ManuallyDrop::default();
}

#[derive(Clone, Copy)]
pub struct Extent {
    /// In the node's own units. See [`largest_scale`].
    pub radius: f32,
    /// How many nodes were visited.
    pub cost: usize,
}

/// `on_part` is told of each node that counts, as hidden ones do too. `node` is in the tree. It may run scripts.
pub fn extent_of(node: &Gd<Node3D>, mut on_part: impl FnMut(InstanceId)) -> Extent {
    let to_node = ffi::global_transform(node).unwrap_or(Affine3A::NAN).inverse_or_nan();
    let (mut whole, mut cost) = (Aabb::default(), 0);
    let mut unvisited: Vec<Gd<Node>> =
        Vec::from_iter(node.is_instance_valid().then(|| node.clone().upcast()));
    while let Some(next) = unvisited.pop() {
        if !next.is_instance_valid() || !next.is_inside_tree() || next.is_dynamic_class_of::<Viewport>() {
            continue;
        }
        cost += 1;
        unvisited.extend((0..next.get_child_count()).filter_map(|index| next.get_child(index)));
        if let Ok(part) = next.try_cast::<Node3D>()
            && let Some(pose) = ffi::global_transform(&part)
            && let (id, Some(aabb)) = (part.instance_id_unchecked(), box_of(part))
        {
            on_part(id);
            whole = whole.union(aabb.transformed(&(to_node * pose)));
        }
    }
    let radius = (whole.centre.abs() + whole.half).length();
    Extent { radius: if radius.is_finite() { radius } else { f32::MAX }, cost }
}

pub fn largest_scale(pose: &Affine3A) -> f32 {
    let axes = &pose.matrix3;
    axes.x_axis.length_squared().max(axes.y_axis.length_squared()).max(axes.z_axis.length_squared()).sqrt()
}

pub fn forget_extents() {
    drop(BOXES.with(|boxes| boxes.take()));
}

fn box_of(node: Gd<Node3D>) -> Option<Aabb> {
    match_class! { node,
        instance @ MeshInstance3D => {
            let is_skinned = instance.get_skin_reference().is_some();
            let aabb = kept_box(&instance.get_mesh()?, |mesh| Some(mesh.get_aabb().to_glam()))?;
            Some(if is_skinned { Aabb { half: aabb.half * POSED, ..aabb } } else { aabb })
        },
        shape @ CollisionShape3D => kept_box(&shape.get_shape()?, |shape| box_of_shape(shape.clone())),
        polygon @ CollisionPolygon3D => polygon_box(&polygon),
        visual @ GeometryInstance3D => is_solid(&visual.clone().upcast()).then(|| visual.get_aabb().to_glam()),
        // Its cells would take too long.
        other => is_grid(&other).then_some(Aabb { half: glam::Vec3A::INFINITY, ..Aabb::default() }),
    }
}

fn kept_box<T: Inherits<Object>>(
    resource: &Gd<T>,
    read: impl FnOnce(&Gd<T>) -> Option<Aabb>,
) -> Option<Aabb> {
    let id = resource.instance_id();
    let known =
        BOXES.with(|boxes| boxes.borrow().get(&id).filter(|known| !known.1.is_stale()).map(|known| known.0));
    known.unwrap_or_else(|| {
        let (aabb, mut watch) = (read(resource), Watch::default());
        watch.take_stale();
        watch.on(resource, "changed");
        BOXES.with(|boxes| {
            let mut boxes = boxes.borrow_mut();
            if boxes.len() == boxes.capacity() {
                boxes.retain(|resource, _| resource.lookup_validity());
                let kept = boxes.len();
                boxes.reserve(kept);
            }
            boxes.insert(id, (aabb, watch));
        });
        aabb
    })
}
