//! LockPoint3D.

use std::cell::RefCell;

use godot::classes::{IMarker3D, Marker3D};
use godot::prelude::*;

use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{AncestorIndex, Assigned, Finder, lineage, sightline_class};

thread_local! {
    /// The lock points under each node, so that finding them walks no tree.
    static POINTS: RefCell<AncestorIndex> = const { RefCell::new(AncestorIndex::new()) };
}

pub struct LockPointState {
    pub enabled: bool,
    /// While it is in the tree.
    pub ancestors: Vec<InstanceId>,
}

sightline_class! {
    /// A part of an enemy that a [FocusPicker] can lock on to, such as a boss's head.
    ///
    /// Put it anywhere under the enemy, or under a BoneAttachment3D. A lock takes the best point in sight, and
    /// [method FocusPicker.cycle] goes through the others. A point inside the enemy's meshes can be seen from any
    /// side. One on their surface is hidden by them.
    ///
    /// Inside means more than 5 cm deep, or a quarter of the way through a thin part. For a skinned mesh, each bone's box
    /// stands for the body. A lock leaves a point that has been out of sight for [member FocusPicker.lock_grace_time].
    /// Within one enemy, a flick goes only to a point within 45° of its direction.
    ///
    /// ```gdscript
    /// var head := LockPoint3D.new()
    /// head.position = Vector3(0, 1.7, 0)
    /// $Enemy.add_child(head)
    /// ```
    #[class(tool, base = Marker3D)]
    pub struct LockPoint3D(Marker3D, LockPointState);

    properties {
        /// Off: a lock on it moves to another point, or to the enemy itself. Hiding or freeing it does the same.
        #[export]
        enabled: bool => enabled;
    }

    signals_and_constants {}
}

#[godot_api]
impl IMarker3D for LockPoint3D {
    fn init(base: Base<Marker3D>) -> Self {
        attach_driver::<Self>(base.to_init_gd().upcast());
        Self::with_state(base, LockPointState { enabled: true, ancestors: Vec::new() })
    }
}

impl Assigned for LockPoint3D {
    fn assigned(_this: Gd<Self>, _property: LockPoint3DProperty) {}

    fn finder(&self) -> Option<Finder<Self>> {
        None
    }
}

impl Lifecycle for Gd<LockPoint3D> {
    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn entered(&self, _is_back: bool) {
        let ancestors: Vec<_> =
            lineage(self.clone().upcast()).skip(1).map(|node| node.instance_id()).collect();
        for &ancestor in &ancestors {
            POINTS.with_borrow_mut(|points| points.add(ancestor, self.instance_id()));
        }
        self.clone().bind_mut().state.ancestors = ancestors;
    }

    fn exited(&self) {
        for ancestor in std::mem::take(&mut self.clone().bind_mut().state.ancestors) {
            POINTS.with_borrow_mut(|points| points.remove(ancestor, self.instance_id()));
        }
    }
}

/// The member of a group that a point belongs to. A rider's points are its own and not its mount's.
pub fn enemy_of(point: &Gd<LockPoint3D>, group: &StringName) -> Option<Gd<Node>> {
    let parts = lineage(point.clone().upcast()).take_while(|part| !part.is_queued_for_deletion());
    parts.skip(1).find(|part| part.is_in_group(group))
}

/// Those that can be locked.
pub fn points_of(enemy: &Gd<Node3D>, group: &StringName) -> Vec<Gd<Node3D>> {
    let mut points = POINTS.with_borrow(|points| points.of::<LockPoint3D>(enemy.instance_id()));
    points.retain(|point| {
        point.bind().state.enabled
            && point.is_visible_in_tree()
            && enemy_of(point, group) == Some(enemy.clone().upcast())
    });
    points.into_iter().map(Gd::upcast).collect()
}
