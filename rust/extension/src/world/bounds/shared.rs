//! Bounds that all pickers share.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;

use super::actor::Bounds;
use super::known::{Known, shared};

thread_local! {
    static BOUNDS: Known<InstanceId, RefCell<Bounds>> = Known::default();
}

/// The bounds of one node with its descendants.
pub struct SharedBounds(Rc<RefCell<Bounds>>);

impl SharedBounds {
    pub fn of(node: &Gd<Node3D>) -> Self {
        Self(shared(&BOUNDS, node.instance_id_unchecked(), RefCell::default))
    }

    /// A mesh's own script may have another holder ask meanwhile, who then starts afresh.
    pub fn with<R>(&self, act: impl FnOnce(&mut Bounds) -> R) -> R {
        let mut bounds = self.0.take();
        let result = act(&mut bounds);
        self.0.replace(bounds);
        result
    }
}
