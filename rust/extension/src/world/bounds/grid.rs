//! The box of a GridMap. It is called by name, since an engine may be built without that class.

use std::cell::Cell;

use glam::Affine3A;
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
            let cells = cells_of(grid);
            let boxes = cells
                .iter()
                .filter_map(|(pose, mesh)| Some(unless_empty(mesh.get_aabb())?.transformed(pose)));
            self.aabb.set(boxes.reduce(Aabb::union));
            self.due_in_frame
                .set(frame + LEAST_FRAMES_BETWEEN.max(cells.len() as u64 / CELLS_FOR_EACH_FRAME));
        }
        self.aabb.get()
    }
}

pub fn is_grid(node: &Node) -> bool {
    node.is_class("GridMap")
}

/// Each cell's place in the GridMap, and its mesh.
pub fn cells_of(grid: &Gd<Node3D>) -> Vec<(Affine3A, Gd<Mesh>)> {
    let list = grid.clone().call("get_meshes", &[]).try_to::<VarArray>().unwrap_or_default();
    let list = Vec::from_iter(list.iter_shared());
    let cell_of = |[pose, mesh]: &[Variant; 2]| {
        Some((pose.try_to::<Transform3D>().ok()?.to_glam(), mesh.try_to().ok()?))
    };
    list.as_chunks().0.iter().filter_map(cell_of).collect()
}
