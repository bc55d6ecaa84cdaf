//! Finds the moment at which a node that is being freed with others can still tell scripts so.
//!
//! While the branch leaves the tree, a handler that frees a node crashes the engine. By the node's own
//! turn to be freed, others that a handler would use are gone. But children are freed last to first,
//! so a child that is added to the branch's top after it has left is the first to go.

use godot::classes::node::InternalMode;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::node::{Role, SightlineDriver};
use crate::binding::{NodeRef, is_in_editor, lineage, moves};

/// For a node's `exited`. If a node above it is freed within this frame, its `left` comes before any is.
pub fn leave_before_freeing(node: Gd<Node>) {
    if is_in_editor() {
        return;
    }
    let children = node.get_children_ex().include_internal(true).done();
    let driver = NodeRef::from(children.iter_shared().find_map(|child| child.try_cast().ok()));
    once_out(node, move |node| {
        if let Some(top) = lineage(node).skip(1).last() {
            once_out(top, move |mut top| {
                let sentinel = SightlineDriver::in_role(Role::Sentinel(driver));
                top.add_child_ex(&sentinel).internal(InternalMode::BACK).done();
                let mut sentinel = NodeRef::to(&sentinel);
                moves::after_frame(move || {
                    if let Some(sentinel) = sentinel.get_mut() {
                        sentinel.bind_mut().role = Role::Sentinel(NodeRef::default());
                        sentinel.queue_free();
                    }
                });
            });
        }
    });
}

fn once_out(mut node: Gd<Node>, act: impl FnOnce(Gd<Node>) + 'static) {
    let mut pending = Some((NodeRef::to(&node), act));
    let handler = Callable::from_fn("sightline", move |_| {
        if let Some((node, act)) = pending.take() {
            node.get().cloned().map(act);
        }
    });
    node.connect_flags("tree_exited", &handler, ConnectFlags::ONE_SHOT);
}
