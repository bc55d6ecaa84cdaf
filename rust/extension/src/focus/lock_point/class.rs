use godot::classes::Marker3D;
use godot::prelude::*;

use crate::binding::sightline_class;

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
