//! The internal children that Sightline's nodes have.
//!
//! A game that gives every descendant an owner saves them too, and they load as ordinary children.

use std::hash::{BuildHasher, RandomState};

use godot::classes::node::InternalMode;
use godot::prelude::*;

#[derive(Clone, Copy)]
pub enum Hidden {
    Driver,
    Widgets,
}

impl Hidden {
    /// Finds or adds the child. A reload of the extension runs constructors again on live nodes.
    pub fn under(self, mut parent: Gd<Node>, create: impl FnOnce() -> Gd<Node>) -> Gd<Node> {
        let children = parent.get_children_ex().include_internal(true).done();
        children.iter_shared().find(|child| self.names(child)).unwrap_or_else(|| {
            let mut child = create();
            // Loading a saved copy of the same name would displace it. Instance ids repeat from run to run.
            child.set_name(&format!("{}{}", self.prefix(), RandomState::new().hash_one(())));
            parent.add_child_ex(&child).internal(InternalMode::FRONT).done();
            child
        })
    }

    pub fn is_one(node: &Gd<Node>) -> bool {
        [Self::Driver, Self::Widgets].into_iter().any(|role| role.names(node))
    }

    /// To be called before `parent`'s children enter the tree, so that saved widgets never do.
    pub fn free_saved_copies(parent: &Gd<Node>) {
        parent.get_children().iter_shared().filter(Self::is_one).for_each(Gd::free);
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Driver => "SightlineDriver",
            Self::Widgets => "SightlineWidgets",
        }
    }

    fn names(self, node: &Gd<Node>) -> bool {
        node.get_name()
            .to_string()
            .strip_prefix(self.prefix())
            .is_some_and(|rest| rest.parse::<u64>().is_ok())
    }
}
