//! The nodes of the picker's group, and their bounds.

use std::collections::HashMap;

use godot::prelude::*;
use sightline_core::focus::{Body, Sieve};
use sightline_core::geometry::{Aabb, OrientedBox, Solid};

use crate::binding::{Choice, Watch, node_id};
use crate::world::{Bounds, Reader};

#[derive(Clone, Copy, PartialEq)]
pub enum MeasureTo {
    Bounds,
    Origin,
}

impl Choice for MeasureTo {
    const ALL: &[Self] = &[Self::Bounds, Self::Origin];
}

const SMALL_GROUP: usize = 512;
const MOST_UPDATES_UNLISTED: u32 = 8;

struct Member {
    node: Gd<Node3D>,
    bounds: Bounds,
}

/// Reading them may run scripts.
#[derive(Default)]
pub struct Members {
    /// The group as the engine last listed it. Comparing lists is far cheaper than converting one.
    listed: Option<(StringName, Array<Gd<Node>>)>,
    updates_unlisted: u32,
    tree_watch: Watch,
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
    ) -> Vec<Body> {
        self.reader.begin_update(picker);
        self.keep_current(&picker.get_tree(), group);
        let reader = &mut self.reader;
        let passing = self.members.iter_mut().enumerate().filter_map(|(index, Member { node, bounds })| {
            let aabb = match measure_to {
                MeasureTo::Bounds => bounds.world_box(node, true, reader),
                MeasureTo::Origin => Aabb::point(reader.poses.position_of(node)),
            };
            let is_member = || node.is_instance_valid() && node.is_in_group(group);
            let bounds = (sieve.passes(aabb) && is_member()).then(|| match measure_to {
                MeasureTo::Bounds => bounds.oriented_box(node, true, reader),
                MeasureTo::Origin => OrientedBox::point(aabb.centre),
            })?;
            Some(Body { node: node_id(node), bounds, slot: index })
        });
        passing.collect()
    }

    /// One member, whatever the sieve would say.
    pub fn find(&mut self, node: &Gd<Node3D>, measure_to: MeasureTo) -> Body {
        self.reader.begin_update(node);
        let id = node.instance_id_unchecked();
        let known = self.members.iter().position(|member| member.node.instance_id_unchecked() == id);
        // It may have joined since the group was listed.
        let index = known.unwrap_or_else(|| {
            self.members.push(Member { node: node.clone(), bounds: Bounds::default() });
            self.listed = None;
            self.members.len() - 1
        });
        let bounds = match measure_to {
            MeasureTo::Bounds => self.members[index].bounds.oriented_box(node, true, &mut self.reader),
            MeasureTo::Origin => OrientedBox::point(self.reader.poses.position_of(node)),
        };
        Body { node: node_id(node), bounds, slot: index }
    }

    /// What its bounds were made of.
    pub fn solids_of(&mut self, body: &Body) -> Vec<Solid> {
        self.members
            .get_mut(body.slot)
            .map(|member| member.bounds.solids(&mut self.reader))
            .unwrap_or_default()
    }

    /// The same with the bounds themselves, whatever is measured to. `node` is the member's, and in the tree.
    pub fn shape_of(&mut self, body: &Body, node: &Gd<Node3D>) -> Option<(OrientedBox, Vec<Solid>)> {
        let bounds = &mut self.members.get_mut(body.slot)?.bounds;
        Some((bounds.oriented_box(node, true, &mut self.reader), bounds.solids(&mut self.reader)))
    }

    /// No signal tells of a node joining a group. A large one is listed again when the tree or its
    /// count changes, and every few updates in case one node joined as another left.
    fn keep_current(&mut self, tree: &Gd<SceneTree>, group: &StringName) {
        let has_tree_changed = self.tree_watch.take_stale();
        if has_tree_changed {
            self.tree_watch.on(tree, "tree_changed");
        }
        self.updates_unlisted += 1;
        let count = tree.get_node_count_in_group(group) as usize;
        let is_same =
            self.listed.as_ref().is_some_and(|(name, listed)| name == group && listed.len() == count);
        if is_same
            && !has_tree_changed
            && count > SMALL_GROUP
            && self.updates_unlisted < MOST_UPDATES_UNLISTED
        {
            return;
        }
        self.updates_unlisted = 0;
        let listed = (group.clone(), tree.get_nodes_in_group(group));
        // A new node may have the address of a freed one, and the lists then look the same.
        let has_lost_one =
            || has_tree_changed && !self.members.iter().all(|member| member.node.is_instance_valid());
        if self.listed.as_ref() != Some(&listed) || has_lost_one() {
            self.enrol(&listed.1);
            self.listed = Some(listed);
        }
    }

    fn enrol(&mut self, listed: &Array<Gd<Node>>) {
        let mut known: HashMap<_, _> =
            self.members.drain(..).map(|member| (member.node.instance_id_unchecked(), member)).collect();
        let members = listed.iter_shared().filter_map(|node| {
            known
                .remove(&node.instance_id())
                .or_else(|| Some(Member { node: node.try_cast().ok()?, bounds: Bounds::default() }))
        });
        self.members.extend(members);
    }
}
