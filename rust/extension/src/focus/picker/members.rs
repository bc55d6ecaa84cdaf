//! The bounds of the members of the picker's group that are near.

use godot::classes::Camera3D;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::focus::{Body, NodeId, Sieve};
use sightline_core::geometry::{OrientedBox, Solid};
use sightline_core::turns::ROUND;

use super::census::{self, Search};
use crate::binding::{Choice, moves, node_id};
use crate::world::{Reader, SharedBounds};

#[derive(Clone, Copy, PartialEq)]
pub enum MeasureTo {
    Bounds,
    Origin,
}

impl Choice for MeasureTo {
    const ALL: &[Self] = &[Self::Bounds, Self::Origin];
}

/// The bounds of a member that has left the sieve are kept for this many searches, in case it comes back.
const PATIENCE: u64 = 120;

struct Near {
    bounds: SharedBounds,
    last_used: u64,
}

/// Reading them may run scripts.
#[derive(Default)]
pub struct Members {
    near: FxHashMap<NodeId, Near>,
    searches: u64,
    reader: Reader,
    /// The real seconds since the last search.
    pub elapsed: f32,
    /// The same since it last looked for parts that have moved into reach.
    unlooked: f32,
}

impl Members {
    /// Slowly, so that the picker of a player who respawns finds the bounds still there.
    pub fn let_go(&mut self) {
        moves::drop_over_frames(std::mem::take(self).near.into_values().collect());
    }

    /// The members that get through `sieve`, and their bounds. `picker` is in the tree.
    pub fn sift(
        &mut self,
        picker: &Gd<Node>,
        camera: Option<&Gd<Camera3D>>,
        group: &StringName,
        measure_to: MeasureTo,
        sieve: &Sieve,
    ) -> Vec<Body> {
        self.reader.begin_update(picker);
        self.searches += 1;
        self.near.retain(|_, near| near.last_used + PATIENCE > self.searches);
        let (has_bounds, elapsed) = (measure_to == MeasureTo::Bounds, std::mem::take(&mut self.elapsed));
        let is_due = self.unlooked + elapsed >= ROUND;
        self.unlooked = if is_due { 0.0 } else { self.unlooked + elapsed };
        let scenario =
            camera.filter(|_| is_due).and_then(|camera| Some(camera.get_world_3d()?.get_scenario()));
        let poses = self.reader.poses;
        let found = census::search(group, &Search { picker, sieve, has_bounds, poses, elapsed, scenario });
        let is_member =
            |node: &&Gd<Node3D>| node.is_instance_valid() && node.is_inside_tree() && node.is_in_group(group);
        found.iter().filter(is_member).map(|node| self.measure(node, measure_to)).collect()
    }

    /// One member, whatever the sieve would say.
    pub fn find(&mut self, node: &Gd<Node3D>, measure_to: MeasureTo) -> Body {
        self.reader.begin_update(node);
        self.measure(node, measure_to)
    }

    /// What its bounds were made of.
    pub fn solids_of(&mut self, body: &Body) -> Vec<Solid> {
        let near = self.near.get(&body.node);
        near.map(|near| near.bounds.with(|bounds| bounds.solids(&mut self.reader))).unwrap_or_default()
    }

    /// The same with the bounds themselves, whatever is measured to. `node` is the member's, and in the tree.
    pub fn shape_of(&mut self, node: &Gd<Node3D>) -> (OrientedBox, Vec<Solid>) {
        let body = self.measure(node, MeasureTo::Bounds);
        (body.bounds, self.solids_of(&body))
    }

    fn measure(&mut self, node: &Gd<Node3D>, measure_to: MeasureTo) -> Body {
        let bounds = match measure_to {
            MeasureTo::Bounds => {
                let near = self
                    .near
                    .entry(node_id(node))
                    .or_insert_with(|| Near { bounds: SharedBounds::of(node), last_used: 0 });
                near.last_used = self.searches;
                near.bounds.with(|bounds| bounds.oriented_box(node, true, &mut self.reader))
            }
            MeasureTo::Origin => OrientedBox::point(self.reader.poses.position_of(node)),
        };
        Body { node: node_id(node), bounds }
    }
}
