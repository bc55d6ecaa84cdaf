//! Which bodies block a camera, and how they move.

use std::rc::Rc;

use glam::Vec3A;
use godot::prelude::*;
use sightline_core::camera::{CameraFrame, MOST_PASSING};

use super::floor::Floor;
use super::sweeper::{Sweeper, World};
use super::traffic::Traffic;
use crate::binding::{NodeRef, lineage};
use crate::world::{Excluded, Exclusions, Roster, Space, actor_of};

/// One node may leave the group as another joins, so its bodies are forgotten after so many revisions of the traffic.
const RELEARNING: u64 = 10;

/// What blocks a camera.
pub struct Blockers {
    pub enabled: bool,
    pub mask: u32,
    pub exceptions: Vec<NodeRef<Node>>,
    pub sees_through_characters: bool,
    pub see_through_group: StringName,
    /// From its first update until it leaves the tree.
    pub roster: Option<Rc<Roster>>,
    pub floor: Floor,
    traffic: Traffic,
    passing: [Option<Vec3A>; MOST_PASSING],
    /// Made on first use, since a constructor may run on a loading thread.
    queries: Option<Queries>,
}

impl Default for Blockers {
    fn default() -> Self {
        Self {
            enabled: true,
            mask: 1,
            exceptions: Vec::new(),
            sees_through_characters: true,
            see_through_group: "see_through".into(),
            roster: None,
            floor: Floor::default(),
            traffic: Traffic::default(),
            passing: Default::default(),
            queries: None,
        }
    }
}

impl Blockers {
    /// Fills in how the floor and the bodies round the target are moving.
    pub fn read_motion(&mut self, target: &Gd<Node3D>, up: Vec3A, frame: &mut CameraFrame) {
        let Some(position) = frame.target.filter(|_| self.enabled || self.sees_through_characters) else {
            return;
        };
        let roster = self.roster.get_or_insert_with(|| Roster::of(&target.get_tree()));
        frame.carried = self.floor.step(target, position, up, self.mask, frame.delta);
        self.passing = self.traffic.step(&self.floor.body, position, roster, frame.delta);
        frame.passing = self.passing;
    }

    /// None if nothing blocks. The target and `others` never do.
    pub fn enter(
        &mut self,
        camera: &Node3D,
        target: Option<&Gd<Node3D>>,
        others: &[NodeRef<Node>],
    ) -> Option<World<'_>> {
        self.exceptions.retain(|node| node.get().is_some());
        let space = self.enabled.then(|| Space::open(camera))??;
        let tree = camera.get_tree();
        let roster = &**self.roster.get_or_insert_with(|| Roster::of(&tree));
        let members = tree.get_node_count_in_group(&self.see_through_group);
        let see_through = SeeThrough {
            characters: self.sees_through_characters.then(|| roster.revision()),
            ridden: self.floor.body.id().filter(|&body| self.floor.is_stood_on && roster.is_character(body)),
            group: (members > 0)
                .then(|| (self.see_through_group.clone(), members, self.traffic.revision / RELEARNING)),
        };
        let queries = self.queries.get_or_insert_default();
        let actor = target.map(|target| actor_of(&target.clone().upcast()));
        let exceptions = self.exceptions.iter().chain(others).filter_map(|node| node.get().cloned());
        let named = queries.exclusions.under(actor.clone().into_iter().chain(exceptions));
        if named.is_some() || see_through != queries.see_through {
            queries.exclude(named, see_through, roster);
        }
        queries.sweeper.set_mask(self.mask);
        if queries.traffic_revision.replace(self.traffic.revision) != Some(self.traffic.revision) {
            for group in (0..MOST_PASSING).filter(|&group| self.passing[group].is_some()) {
                queries.keep_to(group, self.traffic.membership(group), self.mask);
            }
        }
        let Queries { sweeper, passing, .. } = queries;
        Some(World { space, sweeper, passing, singled_out: None, actor })
    }
}

/// What the camera passes through without being told of it by name.
#[derive(Default, PartialEq)]
struct SeeThrough {
    /// The revision of their list.
    characters: Option<u64>,
    /// A character that the target stands on, which is scenery.
    ridden: Option<InstanceId>,
    /// If it has members: with their number, and the period in which they were learnt.
    group: Option<(StringName, i32, u64)>,
}

#[derive(Default)]
struct Queries {
    sweeper: Sweeper,
    passing: [Option<Sweeper>; MOST_PASSING],
    traffic_revision: Option<u64>,
    exclusions: Exclusions,
    /// The bodies of the target and the exceptions.
    named: Excluded,
    see_through: SeeThrough,
    /// Those two together.
    excluded: Excluded,
}

impl Queries {
    fn exclude(&mut self, named: Option<Excluded>, see_through: SeeThrough, roster: &Roster) {
        if let Some(named) = named {
            self.named = named;
        }
        self.excluded = self.named.clone();
        if see_through.characters.is_some() {
            self.excluded.bodies.extend(roster.characters(see_through.ridden));
        }
        if let Some((group, ..)) = see_through.group.clone() {
            self.excluded.rule =
                Some(Rc::new(move |body| lineage(body.clone()).any(|node| node.is_in_group(&group))));
        }
        self.sweeper.exclude(self.excluded.clone());
        (self.see_through, self.traffic_revision) = (see_through, None);
    }

    fn keep_to(&mut self, group: usize, is_member: impl Fn(&Gd<Node>) -> bool + 'static, mask: u32) {
        let mut excluded = self.excluded.clone();
        let usual = excluded.rule.take();
        excluded.rule =
            Some(Rc::new(move |body| usual.as_ref().is_some_and(|rule| rule(body)) || !is_member(body)));
        let sweeper = self.passing[group].get_or_insert_default();
        sweeper.exclude(excluded);
        sweeper.set_mask(mask);
    }
}
