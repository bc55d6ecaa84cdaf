//! Keeps a node's frames and ticks on the main thread when it is in a sub-thread group.
//!
//! A driver could be a main-thread group of its own, but groups run one after another, and it would
//! lose its place among the game's nodes and Sightline's others. So another driver, under the root,
//! takes the callbacks for it.

use godot::classes::node::{InternalMode, ProcessMode, ProcessThreadGroup};
use godot::prelude::*;

use super::node::{Role, SightlineDriver};
use crate::binding::{NodeRef, is_in_editor, lineage};

pub fn is_in_sub_thread_group(node: Gd<Node>) -> bool {
    let mut groups = lineage(node).map(|node| node.get_process_thread_group());
    !is_in_editor()
        && groups.find(|&group| group != ProcessThreadGroup::INHERIT) == Some(ProcessThreadGroup::SUB_THREAD)
}

impl SightlineDriver {
    /// The root takes no child while a scene is entering it, so this waits.
    pub(super) fn hire_stand_in(this: &Gd<Self>) {
        let driver = NodeRef::to(this);
        this.clone().run_deferred_gd(move |_| {
            let Some(mut this) = driver.in_tree().cloned() else { return };
            let Some(mut root) = this.get_tree().get_root() else { return };
            if this.bind().stand_in.get().is_none_or(|stand_in| stand_in.is_queued_for_deletion()) {
                let mut stand_in = Self::in_role(Role::StandIn(driver));
                stand_in.set_process_mode(ProcessMode::ALWAYS);
                Self::follow_priority(&mut stand_in, &this);
                this.bind_mut().stand_in = NodeRef::to(&stand_in);
                root.add_child_ex(&stand_in).internal(InternalMode::FRONT).done();
            }
        });
    }

    pub(super) fn dismiss_stand_in(this: &mut Gd<Self>) {
        let mut stand_in = std::mem::take(&mut this.bind_mut().stand_in);
        if let Some(stand_in) = stand_in.get_mut() {
            stand_in.bind_mut().role = Role::StandIn(NodeRef::default());
        }
    }

    /// The driver that a frame or tick of this one is for, if that is due one.
    pub(super) fn principal(this: &mut Gd<Self>) -> Option<Gd<Self>> {
        let driver = match &this.bind().role {
            Role::StandIn(driver) => driver.clone(),
            _ => return Some(this.clone()),
        };
        if driver.get().is_none() {
            this.queue_free();
        }
        driver.in_tree().filter(|driver| driver.can_process()).cloned()
    }
}
