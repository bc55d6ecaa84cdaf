//! Skeletons work out their modifiers, and move what is attached to their bones, only after every `_process`.

use godot::classes::notify::Node3DNotification;
use godot::classes::{BoneAttachment3D, Skeleton3D};
use godot::prelude::*;

use crate::binding::{NodeRef, lineage};

/// `Skeleton3D.NOTIFICATION_UPDATE_SKELETON`.
const UPDATE_SKELETON: i32 = 50;

/// The skeletons whose bones carry a node, the outermost first. A rider has one, and the rider's sword two.
pub fn carriers_of(node: &Gd<Node3D>) -> Vec<NodeRef<Skeleton3D>> {
    let attachments =
        lineage(node.clone().upcast()).filter_map(|node| node.try_cast::<BoneAttachment3D>().ok());
    let mut carriers: Vec<_> = attachments
        .filter_map(|attachment| attachment.get_skeleton())
        .map(|skeleton| NodeRef::to(&skeleton))
        .collect();
    carriers.reverse();
    carriers
}

/// Has them do that work now. They then find none left when their turn comes. It may run scripts.
pub fn update_skeletons(skeletons: &[NodeRef<Skeleton3D>]) {
    for skeleton in skeletons.iter().filter_map(NodeRef::in_tree) {
        skeleton.clone().upcast::<Node3D>().notify(Node3DNotification::Unknown(UPDATE_SKELETON));
    }
}
