use godot::prelude::*;

use crate::binding::next_revision;
use crate::world::Poses;

/// What the bounds read in one update have in common.
#[derive(Default)]
pub struct Reader {
    pub poses: Poses,
    /// Differs between any two updates, of any reader.
    pub(super) update: u64,
}

impl Reader {
    /// `node` is any node in the tree.
    pub fn begin_update(&mut self, node: &Node) {
        self.poses = Poses::of_tree(node);
        self.update = next_revision();
    }
}
