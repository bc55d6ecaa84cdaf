//! Puts an interactable's parent in its group, and finds the interactables of a node.

use std::cell::RefCell;

use godot::prelude::*;
use sightline_core::focus::Offer;

use super::class::FocusInteractable3D;
use crate::binding::{AncestorIndex, NodeRef, lineage, node_id};

thread_local! {
    static CHILDREN: RefCell<AncestorIndex> = const { RefCell::new(AncestorIndex::new()) };
}

/// A node is also in this group if the game did not put it in `group` itself. Unlike a note of ours, that
/// survives `duplicate()`, as `group` does.
fn mark_of(group: &StringName) -> StringName {
    StringName::from(&format!("_sightline_joined_{group}"))
}

fn children_of(host: InstanceId) -> Vec<Gd<FocusInteractable3D>> {
    CHILDREN.with_borrow(|children| children.of(host))
}

pub(super) fn forget(host: InstanceId, interactable: InstanceId) {
    CHILDREN.with_borrow_mut(|children| children.remove(host, interactable));
}

/// What a picker of this group offers of a node. One that a handler has just given to `queue_free()` has nothing,
/// so that it is not picked up twice.
pub fn offers_of(node: &NodeRef<Node3D>, group: &StringName) -> Vec<Offer> {
    let Some(node) = node.get() else { return Vec::new() };
    let interactables = interactables_of(node, group);
    if interactables.is_empty() || lineage(node.clone().upcast()).any(|node| node.is_queued_for_deletion()) {
        return Vec::new();
    }
    let offer_of = |interactable: &Gd<FocusInteractable3D>| {
        let state = &interactable.bind().state;
        Offer { node: node_id(interactable), hold_time: state.hold_time, is_available: state.available }
    };
    interactables.iter().map(offer_of).collect()
}

/// Those that are enabled and of this group, in their order.
fn interactables_of(node: &Gd<Node3D>, group: &StringName) -> Vec<Gd<FocusInteractable3D>> {
    let mut all = children_of(node.instance_id());
    all.retain(|child| {
        let state = &child.bind().state;
        let is_wanted = state.enabled && state.group == *group;
        is_wanted && !child.is_queued_for_deletion() && child.get_parent() == Some(node.clone().upcast())
    });
    if all.len() > 1 {
        all.sort_by_cached_key(|child| child.get_index());
    }
    all
}

/// Whether it is in the group only for interactables that are on their way out.
pub fn is_abandoned(node: &Gd<Node3D>, group: &StringName) -> bool {
    !children_of(node.instance_id()).is_empty()
        && interactables_of(node, group).is_empty()
        && node.is_in_group(&mark_of(group))
}

impl FocusInteractable3D {
    /// With None, it has no parent to speak for. This runs no script.
    pub(super) fn join(mut this: Gd<Self>, mut host: NodeRef<Node3D>) {
        let id = this.instance_id();
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        let (own_group, may_give) = (state.group.clone(), !state.awaits_set_up);
        let wanted =
            (state.enabled && !own_group.is_empty() && host.get().is_some()).then(|| own_group.clone());
        let mut old_host = std::mem::replace(&mut state.host, host.clone());
        let old_group = std::mem::replace(&mut state.joined, wanted.clone());
        drop(bound);
        CHILDREN.with_borrow_mut(|children| {
            old_host.id().inspect(|&old| children.remove(old, id));
            host.id().inspect(|&new| children.add(new, id));
        });
        if let Some((old, group)) = old_host.get_mut().zip(old_group) {
            leave_unless_wanted(old, &group);
        }
        match (host.get_mut(), wanted) {
            (Some(host), Some(group)) if may_give && !host.is_in_group(&group) => {
                host.add_to_group(&group);
                host.add_to_group(&mark_of(&group));
            }
            // It may be a copy that was disabled before it entered the tree.
            (Some(host), None) => leave_unless_wanted(host, &own_group),
            _ => {}
        }
    }
}

fn leave_unless_wanted(host: &mut Gd<Node3D>, group: &StringName) {
    let wants = |child: &Gd<FocusInteractable3D>| child.bind().state.joined.as_ref() == Some(group);
    let mark = mark_of(group);
    if host.is_in_group(&mark) && !children_of(host.instance_id()).iter().any(wants) {
        host.remove_from_group(&mark);
        host.remove_from_group(group);
    }
}
