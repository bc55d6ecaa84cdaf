//! The box of a GridMap. It is called by name, since an engine may be built without that class.

use std::cell::Cell;

use godot::classes::{Engine, Mesh};
use godot::prelude::*;
use sightline_core::geometry::Aabb;

use super::meshes::unless_empty;
use crate::binding::ToGlam;

/// No signal tells of a new cell, so it is read again in turn. A large one waits longer, to cost as little.
const LEAST_FRAMES_BETWEEN: u64 = 15;
const CELLS_FOR_EACH_FRAME: u64 = 16;

#[derive(Default)]
pub struct GridBox {
    aabb: Cell<Option<Aabb>>,
    due_in_frame: Cell<u64>,
}

impl GridBox {
    /// In the GridMap's own space. A mesh may be a script.
    pub fn get(&self, grid: &Gd<Node3D>) -> Option<Aabb> {
        let frame = Engine::singleton().get_process_frames();
        if frame >= self.due_in_frame.get() {
            // Each cell's transform, and then its mesh.
            let cells =
                Vec::from_iter(grid.clone().call("get_meshes", &[]).try_to::<VarArray>().ok()?.iter_shared());
            let boxes = cells.as_chunks().0.iter().filter_map(|[pose, mesh]| {
                let aabb = unless_empty(mesh.try_to::<Gd<Mesh>>().ok()?.get_aabb())?;
                Some(aabb.transformed(&pose.try_to::<Transform3D>().ok()?.to_glam()))
            });
            self.aabb.set(boxes.reduce(Aabb::union));
            self.due_in_frame
                .set(frame + LEAST_FRAMES_BETWEEN.max(cells.len() as u64 / 2 / CELLS_FOR_EACH_FRAME));
        }
        self.aabb.get()
    }
}

pub fn is_grid(node: &Node) -> bool {
    node.is_class("GridMap")
}
