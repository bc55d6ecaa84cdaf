//! Finds the StaticBody3Ds that a script or an animation is moving, by going round them all.

use glam::Vec3A;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::world::{Poses, Roster};

const BODIES_IN_A_TURN: usize = 128;

#[derive(Default)]
pub struct Patrol {
    last: Option<InstanceId>,
    /// Where each body was in the last round, and in this one.
    before: FxHashMap<InstanceId, Vec3A>,
    now: FxHashMap<InstanceId, Vec3A>,
}

impl Patrol {
    /// Looks at the next few. Returns those that have moved since the last round, and where they are.
    pub fn take_turn(&mut self, roster: &Roster) -> Vec<(Gd<Node3D>, Vec3A)> {
        let mut moved = Vec::new();
        for _ in 0..BODIES_IN_A_TURN {
            let next = roster.static_after(self.last);
            self.last = next.as_ref().map(Gd::instance_id);
            let Some((body, id)) = next.zip(self.last) else {
                std::mem::swap(&mut self.before, &mut self.now);
                self.now.clear();
                break;
            };
            let position = Poses::default().position_of(&body);
            self.now.insert(id, position);
            if self.before.get(&id).is_some_and(|&before| before != position) {
                moved.push((body, position));
            }
        }
        moved
    }
}
