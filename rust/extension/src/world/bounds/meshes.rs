//! What is read from Mesh resources, shared among all the nodes that use them and all pickers and layers.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use godot::classes::mesh::ArrayType;
use godot::classes::{Mesh, Skin};
use godot::obj::IndexEnum;
use godot::prelude::*;
use sightline_core::geometry::{Aabb, Surface};

use super::known::{Known, shared};
use crate::binding::{ToGlam, Watch};

/// A vertex hardly moves with a bone that has less of it than this.
const LEAST_WEIGHT: f32 = 0.01;
const RECENT_BINDS_KEPT: usize = 64;

/// An empty box is geometry that is not built yet, and counts as none.
pub fn unless_empty(aabb: godot::builtin::Aabb) -> Option<Aabb> {
    (aabb.size != Vector3::ZERO).then(|| aabb.to_glam())
}

/// A mesh's box, asked of the engine once in each update however many nodes show the mesh.
pub struct MeshBox {
    mesh: Gd<Mesh>,
    read_in: Cell<u64>,
    aabb: Cell<Option<Aabb>>,
    surface: RefCell<(Watch, Option<Rc<Surface>>)>,
}

impl MeshBox {
    #[inline]
    pub fn get(&self, update: u64) -> Option<Aabb> {
        if self.read_in.replace(update) != update {
            self.aabb.set(unless_empty(self.mesh.get_aabb()));
        }
        self.aabb.get()
    }

    /// Calls `read` the first time, and again after the mesh has changed.
    pub fn surface(&self, read: impl FnOnce(&Gd<Mesh>) -> Option<Surface>) -> Option<Rc<Surface>> {
        // The mesh's own script may have another picker ask.
        let (watch, surface) = &mut *self.surface.try_borrow_mut().ok()?;
        if watch.take_stale() {
            *surface = read(&self.mesh).map(Rc::new);
            watch.on(&self.mesh, "changed");
        }
        surface.clone()
    }
}

/// For each bind of a skin, the box of the vertices that it moves, in its bone's space.
pub type BindBoxes = Vec<Option<Aabb>>;

thread_local! {
    static BOXES: Known<InstanceId, MeshBox> = Known::default();
    static BINDS: Known<(InstanceId, InstanceId), BindBoxes> = Known::default();
    /// Reading a mesh's vertices back is slow, and a focus tip returns to the same few characters.
    static RECENT_BINDS: RefCell<VecDeque<Rc<BindBoxes>>> = RefCell::default();
}

pub fn mesh_box(mesh: Gd<Mesh>) -> Rc<MeshBox> {
    shared(&BOXES, mesh.instance_id(), || MeshBox {
        mesh,
        read_in: Cell::new(u64::MAX),
        aabb: Cell::new(None),
        surface: RefCell::default(),
    })
}

pub fn bind_boxes(mesh: &Gd<Mesh>, skin: &Gd<Skin>) -> Rc<BindBoxes> {
    let boxes = shared(&BINDS, (mesh.instance_id(), skin.instance_id()), || measure_binds(mesh, skin));
    if Rc::strong_count(&boxes) == 1 {
        RECENT_BINDS.with_borrow_mut(|recent| {
            recent.push_front(boxes.clone());
            recent.truncate(RECENT_BINDS_KEPT);
        });
    }
    boxes
}

fn measure_binds(mesh: &Gd<Mesh>, skin: &Gd<Skin>) -> BindBoxes {
    let bind_poses: Vec<_> =
        (0..skin.get_bind_count()).map(|bind| skin.get_bind_pose(bind).to_glam()).collect();
    let mut boxes: BindBoxes = vec![None; bind_poses.len()];
    for surface in 0..mesh.get_surface_count() {
        let arrays = mesh.surface_get_arrays(surface);
        let array = |kind: ArrayType| arrays.get(kind.to_index()).unwrap_or_default();
        let vertices: PackedVector3Array = array(ArrayType::VERTEX).try_to().unwrap_or_default();
        let binds: PackedInt32Array = array(ArrayType::BONES).try_to().unwrap_or_default();
        let weights: PackedFloat32Array = array(ArrayType::WEIGHTS).try_to().unwrap_or_default();
        let per_vertex = (binds.len() / vertices.len().max(1)).max(1);
        let influenced =
            vertices.as_slice().iter().flat_map(|vertex| std::iter::repeat_n(vertex, per_vertex));
        for (vertex, (&bind, &weight)) in influenced.zip(binds.as_slice().iter().zip(weights.as_slice())) {
            if let Some(pose) = bind_poses.get(bind as usize).filter(|_| weight >= LEAST_WEIGHT) {
                let (point, aabb) =
                    (Aabb::point(pose.transform_point3a(vertex.to_glam())), &mut boxes[bind as usize]);
                *aabb = Some(aabb.map_or(point, |aabb| aabb.union(point)));
            }
        }
    }
    boxes
}
