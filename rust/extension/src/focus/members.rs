//! The nodes of the picker's group, and their bounds.

use std::collections::HashMap;

use godot::prelude::*;
use sightline_core::focus::Sieve;
use sightline_core::geometry::{Aabb, OrientedBox};

use super::host::MeasureTo;
use crate::scene::{Bounds, Reader};

struct Member {
    node: Gd<Node3D>,
    bounds: Bounds,
}

#[derive(Default)]
pub struct Members {
    /// The group as the engine last listed it. Comparing lists is far cheaper than converting one.
    listed: Option<Array<Gd<Node>>>,
    members: Vec<Member>,
    reader: Reader,
}

impl Members {
    /// The members that get through `sieve`, and their bounds. `picker` is in the tree.
    pub fn sift(
        &mut self,
        picker: &Node,
        group: &StringName,
        measure_to: MeasureTo,
        sieve: &Sieve,
    ) -> Vec<(Gd<Node3D>, OrientedBox)> {
        self.reader.begin_update(picker);
        let listed = picker.get_tree().get_nodes_in_group(group);
        // A new node may have the address of a freed one, and the lists then look the same.
        if self.listed.as_ref() != Some(&listed)
            || !self.members.iter().all(|member| member.node.is_instance_valid())
        {
            self.enrol(listed);
        }
        let reader = &mut self.reader;
        let passing = self.members.iter_mut().filter_map(|Member { node, bounds }| {
            let aabb = match measure_to {
                MeasureTo::Bounds => bounds.world_box(node, true, reader),
                MeasureTo::Origin => Aabb::point(reader.poses.position_of(node)),
            };
            sieve.passes(aabb).then(|| match measure_to {
                MeasureTo::Bounds => (node.clone(), bounds.oriented_box(node, true, reader)),
                MeasureTo::Origin => (node.clone(), OrientedBox::point(aabb.centre)),
            })
        });
        passing.collect()
    }

    /// The bounds of one node, whatever the sieve would say.
    pub fn bounds_of(&mut self, node: &Gd<Node3D>, measure_to: MeasureTo) -> Option<OrientedBox> {
        self.reader.begin_update(node);
        let member = self
            .members
            .iter_mut()
            .find(|member| member.node.instance_id_unchecked() == node.instance_id_unchecked())?;
        Some(match measure_to {
            MeasureTo::Bounds => member.bounds.oriented_box(node, true, &mut self.reader),
            MeasureTo::Origin => OrientedBox::point(self.reader.poses.position_of(node)),
        })
    }

    fn enrol(&mut self, listed: Array<Gd<Node>>) {
        let mut known: HashMap<_, _> =
            self.members.drain(..).map(|member| (member.node.instance_id_unchecked(), member)).collect();
        let members = listed.iter_shared().filter_map(|node| {
            known
                .remove(&node.instance_id())
                .or_else(|| Some(Member { node: node.try_cast().ok()?, bounds: Bounds::default() }))
        });
        self.members.extend(members);
        self.listed = Some(listed);
    }
}
