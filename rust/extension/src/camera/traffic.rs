//! The bodies near the target that do not go along with its floor, and how they move.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{Affine3A, Vec3A};
use godot::prelude::*;
use sightline_core::camera::{MOST_PASSING, Motion, Traffic as Groups};

use super::patrol::Patrol;
use crate::binding::NodeRef;
use crate::world::{Poses, Roster};

/// Bodies are measured over this many seconds, which is several physics ticks.
const INTERVAL: f32 = 0.1;
/// So many of the level's moving bodies are looked at in each interval, and kept if their origin is this near.
const BODIES_IN_A_TURN: usize = 32;
const RANGE: f32 = 40.0;
const MOST_WATCHED: usize = 64;
/// In each interval. All of a ship's static bodies move, and would leave no room for any other.
const MOST_STATICS_WATCHED: usize = 8;
/// For how many intervals a body that is not moving is watched, after it was last met.
const PATIENCE: u8 = 10;

struct Watched {
    body: NodeRef<Node3D>,
    /// As the last interval ended.
    pose: Option<Affine3A>,
    motion: Option<Motion>,
    intervals_left: u8,
}

#[derive(Default)]
struct Watchlist {
    bodies: BTreeMap<InstanceId, Watched>,
    groups: Groups,
}

impl Watchlist {
    fn watch(&mut self, body: &Gd<Node3D>, intervals: u8) -> Option<Motion> {
        let id = body.instance_id();
        if self.bodies.len() < MOST_WATCHED {
            let new = || Watched { body: NodeRef::to(body), pose: None, motion: None, intervals_left: 0 };
            self.bodies.entry(id).or_insert_with(new);
        }
        let watched = self.bodies.get_mut(&id)?;
        watched.intervals_left = watched.intervals_left.max(intervals);
        watched.motion
    }
}

#[derive(Default)]
pub struct Traffic {
    /// Shared with the rules that queries go by.
    list: Rc<RefCell<Watchlist>>,
    elapsed: f32,
    floor: Option<(InstanceId, Affine3A)>,
    last_mover: Option<InstanceId>,
    patrol: Patrol,
    /// Differs once any body may have changed its group.
    pub revision: u64,
}

impl Traffic {
    /// Returns each group's velocity.
    pub fn step(
        &mut self,
        floor: &NodeRef<Node3D>,
        position: Vec3A,
        roster: &Roster,
        delta: f32,
    ) -> [Option<Vec3A>; MOST_PASSING] {
        self.elapsed += delta;
        if self.elapsed >= INTERVAL {
            self.find_movers(position, roster);
            self.measure(floor, position);
            (self.elapsed, self.revision) = (0.0, self.revision + 1);
        }
        self.list.borrow().groups.velocities
    }

    /// Says whether a body is of that group. One that it has not met before is not, and is watched from then on.
    pub fn membership(&self, group: usize) -> impl Fn(&Gd<Node>) -> bool + use<> {
        let list = self.list.clone();
        move |body| {
            let mut list = list.borrow_mut();
            let motion = body.clone().try_cast().ok().and_then(|body| list.watch(&body, PATIENCE));
            motion.is_some_and(|motion| list.groups.group_of(&motion) == Some(group))
        }
    }

    fn find_movers(&mut self, position: Vec3A, roster: &Roster) {
        for _ in 0..BODIES_IN_A_TURN {
            let next = roster.mover_after(self.last_mover);
            self.last_mover = next.as_ref().map(Gd::instance_id);
            let Some(body) = next else { break };
            if Poses::default().position_of(&body).distance(position) < RANGE {
                self.list.borrow_mut().watch(&body, 2);
            }
        }
        let mut moved = self.patrol.take_turn(roster);
        moved.retain(|(_, at)| at.distance(position) < RANGE);
        moved.sort_by(|a, b| a.1.distance_squared(position).total_cmp(&b.1.distance_squared(position)));
        for (body, _) in moved.iter().take(MOST_STATICS_WATCHED) {
            self.list.borrow_mut().watch(body, 2);
        }
    }

    fn measure(&mut self, floor: &NodeRef<Node3D>, position: Vec3A) {
        let pose_of = |body: &NodeRef<Node3D>| body.in_tree().map(|body| Poses::of_tree(body).of(body));
        let now = floor.id().zip(pose_of(floor));
        let before = std::mem::replace(&mut self.floor, now);
        let floor =
            before.zip(now).filter(|(before, now)| before.0 == now.0).map(|(before, now)| [before.1, now.1]);
        let list = &mut *self.list.borrow_mut();
        list.bodies.retain(|_, watched| {
            let Some(now) = pose_of(&watched.body) else { return false };
            let poses = watched.pose.replace(now).map(|before| [before, now]);
            watched.motion = poses.map(|poses| Motion::of(poses, floor, position, self.elapsed));
            let is_traffic =
                watched.motion.is_some_and(|motion| motion.is_traffic() && motion.distance < RANGE);
            watched.intervals_left = watched.intervals_left.saturating_sub(1);
            is_traffic || watched.intervals_left > 0
        });
        let is_riding = floor.is_some_and(|[before, now]| before != now);
        list.groups = Groups::of(list.bodies.values().filter_map(|watched| watched.motion), is_riding);
    }
}
