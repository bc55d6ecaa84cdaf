use godot::prelude::*;

use super::meshes::Meshes;
use crate::world::Poses;

/// What the bounds read in one update have in common.
#[derive(Default)]
pub struct Reader {
    pub poses: Poses,
    pub(super) update: u64,
    pub(super) meshes: Meshes,
}

impl Reader {
    /// `node` is any node in the tree.
    pub fn begin_update(&mut self, node: &Node) {
        self.poses = Poses::of_tree(node);
        self.update += 1;
    }
}
