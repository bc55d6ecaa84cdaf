use godot::classes::Viewport;
use godot::prelude::*;

use crate::support::Watch;

/// Visits a node and its descendants, and has `watch` raised when any comes or goes.
/// A viewport is another world, and is left out.
pub fn watch_subtree(root: Gd<Node>, watch: &mut Watch, mut visit: impl FnMut(&Gd<Node>, &mut Watch)) {
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        watch.on(&node, "child_order_changed");
        visit(&node, watch);
        pending.extend(
            node.get_children().iter_shared().filter(|child| !child.is_dynamic_class_of::<Viewport>()),
        );
    }
}
