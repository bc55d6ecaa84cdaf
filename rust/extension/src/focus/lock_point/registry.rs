//! The lock points under each node, so that finding them walks no tree.

use std::cell::RefCell;

use godot::prelude::*;

use super::class::LockPoint3D;
use crate::binding::{AncestorIndex, lineage};

thread_local! {
    static POINTS: RefCell<AncestorIndex> = const { RefCell::new(AncestorIndex::new()) };
}

pub(super) fn join(point: InstanceId, ancestors: &[InstanceId]) {
    POINTS.with_borrow_mut(|points| ancestors.iter().for_each(|&ancestor| points.add(ancestor, point)));
}

pub(super) fn leave(point: InstanceId, ancestors: &[InstanceId]) {
    POINTS.with_borrow_mut(|points| ancestors.iter().for_each(|&ancestor| points.remove(ancestor, point)));
}

/// Those that can be locked. A rider's points are its own and not its mount's, if both are in the group.
pub fn points_of(enemy: &Gd<Node3D>, group: &StringName) -> Vec<Gd<Node3D>> {
    let (id, mut points) =
        (enemy.instance_id(), POINTS.with_borrow(|points| points.of::<LockPoint3D>(enemy.instance_id())));
    points.retain(|point| {
        let mut parts = lineage(point.clone().upcast()).enumerate();
        let end = parts
            .find(|(step, part)| part.is_queued_for_deletion() || (*step > 0 && part.is_in_group(group)));
        point.bind().state.enabled
            && point.is_visible_in_tree()
            && end.is_some_and(|(_, part)| part.instance_id() == id)
    });
    points.into_iter().map(Gd::upcast).collect()
}
