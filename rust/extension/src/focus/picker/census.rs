//! Where each member of a group is, and how far it reaches. All pickers share this, and it outlasts them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use glam::{Vec3A, Vec4, Vec4Swizzles};
use godot::classes::Engine;
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use sightline_core::focus::Sieve;
use sightline_core::turns::Turns;

use super::parts::Parts;
use crate::binding::{Connection, Watch, is_headless, lineage};
use crate::world::{Poses, extent_of, largest_scale};

/// A group of no more than this is read whole in every update.
const SMALL_CROWD: usize = 512;
const MOST_UPDATES_UNLISTED: u32 = 5;
/// In metres. A part may move this far before its member is measured again, and still be found.
const SLACK: f32 = 0.5;
/// What is this near to being in reach is read in every update, and measured again more often than the rest.
const NEARBY: f32 = 2.0;
/// Of the members that have never been measured, those within this of being in reach are at once, and so many others.
const URGENT: f32 = 6.0;
const NEWCOMERS_IN_AN_UPDATE: usize = 32;
/// For moves that [`Parts`] cannot tell of, about this many nodes are visited again in each update.
const NODES_IN_AN_UPDATE: usize = 12;
/// With this many, those that no picker is using are dropped.
const MOST_GROUPS: usize = 16;
const MOST_ARRIVALS: usize = 4096;

thread_local! {
    // Emptied by `forget_censuses`, since the main thread ends after the engine.
    static CENSUSES: ManuallyDrop<RefCell<HashMap<String, Box<Census>>>> = ManuallyDrop::default();
}

struct Member {
    node: Gd<Node3D>,
    /// In its own units. None until it has been measured.
    radius: Option<f32>,
}

pub struct Census {
    group: StringName,
    /// The group as the engine last listed it. Comparing lists is far cheaper than converting one.
    listed: Option<Array<Gd<Node>>>,
    updates_unlisted: u32,
    tree_watch: Watch,
    members: Vec<Member>,
    /// Each member's origin and radius in the world, as last read.
    spheres: Vec<Vec4>,
    indices: FxHashMap<InstanceId, usize>,
    unmeasured: usize,
    /// None in a headless game, whose server knows no boxes.
    parts: Option<Parts>,
    /// The nodes that have entered the tree, and may have made a member larger.
    arrivals: Rc<RefCell<Vec<InstanceId>>>,
    _on_arrival: Connection,
    turns: Turns,
    /// The frame in which members last took turns, and the picker that had them do so.
    last_turn: Option<(u64, InstanceId)>,
    /// Counts through all members, and through the near ones.
    cursors: [usize; 2],
    budget: isize,
}

/// What a picker asks for.
pub struct Search<'a> {
    pub picker: &'a Gd<Node>,
    pub sieve: &'a Sieve,
    pub has_bounds: bool,
    pub poses: Poses,
    /// The real seconds since it last searched.
    pub elapsed: f32,
    /// The world's, if it is time to look there for parts that have moved into reach.
    pub scenario: Option<Rid>,
}

pub fn forget_censuses() {
    drop(CENSUSES.with(|all| all.take()));
}

/// The members that may get through the sieve. The picker is in the tree. It may run scripts.
pub fn search(group: &StringName, search: &Search) -> Vec<Gd<Node3D>> {
    let (tree, name) = (search.picker.get_tree(), group.to_string());
    let known = CENSUSES.with(|all| all.borrow_mut().remove(&name));
    let mut census = known.unwrap_or_else(|| Box::new(Census::new(group, &tree)));
    census.keep_current(&tree, search.poses);
    let found = census.search(search);
    CENSUSES.with(|all| {
        let mut all = all.borrow_mut();
        if all.len() >= MOST_GROUPS {
            all.retain(|_, other| {
                other.last_turn.map(|turn| turn.0 + 1) >= census.last_turn.map(|turn| turn.0)
            });
        }
        all.insert(name, census);
    });
    found
}

impl Census {
    fn new(group: &StringName, tree: &Gd<SceneTree>) -> Self {
        let arrivals = Rc::new(RefCell::new(Vec::new()));
        let noted = arrivals.clone();
        let note = move |arguments: &[&Variant]| {
            let mut noted = noted.borrow_mut();
            if noted.len() < MOST_ARRIVALS {
                noted.extend(arguments.first().and_then(|node| node.object_id()));
            }
        };
        Self {
            group: group.clone(),
            listed: None,
            updates_unlisted: 0,
            tree_watch: Watch::default(),
            members: Vec::new(),
            spheres: Vec::new(),
            indices: FxHashMap::default(),
            unmeasured: 0,
            parts: (!is_headless()).then(Parts::default),
            arrivals,
            _on_arrival: Connection::new(tree, "node_added", note),
            turns: Turns::default(),
            last_turn: None,
            cursors: [0; 2],
            budget: 0,
        }
    }

    fn search(&mut self, search: &Search) -> Vec<Gd<Node3D>> {
        let turn = (Engine::singleton().get_process_frames(), search.picker.instance_id());
        let last = self.last_turn.unwrap_or((0, turn.1));
        let is_first = last.0 != turn.0 || last.1 == turn.1;
        // Nobody may have looked for a while.
        let elapsed = if turn.0 > last.0 + 1 { f32::INFINITY } else { search.elapsed * f32::from(is_first) };
        self.last_turn = Some(if is_first { turn } else { last });
        let due = self.turns.take(self.members.len(), SMALL_CROWD, elapsed);
        due.indices().for_each(|index| self.read(index, search.poses));
        if search.has_bounds {
            self.measure_newcomers(search);
            self.measure_outgrown(search);
        }
        let is_near = |sphere: &Vec4| search.sieve.is_near(Vec3A::from_vec4(*sphere), sphere.w, NEARBY);
        let near = Vec::from_iter(
            self.spheres.iter().enumerate().filter(|(_, sphere)| is_near(sphere)).map(|each| each.0),
        );
        for &index in near.iter().filter(|&&index| !due.has(index)) {
            self.read(index, search.poses);
        }
        if search.has_bounds && is_first {
            self.measure_again(&near, search.poses);
        }
        let passing = near.into_iter().filter(|&index| {
            let sphere = self.spheres[index];
            search.sieve.passes(sphere.xyz().into(), if search.has_bounds { sphere.w } else { 0.0 })
        });
        passing
            .map(|index| &self.members[index].node)
            .filter(|node| node.is_instance_valid())
            .cloned()
            .collect()
    }

    #[inline]
    fn read(&mut self, index: usize, poses: Poses) {
        let Member { node, radius } = &self.members[index];
        let pose = poses.of(node);
        self.spheres[index] =
            pose.translation.extend(radius.map_or(0.0, |radius| radius * largest_scale(&pose)) + SLACK);
    }

    /// Returns what it cost.
    fn measure(&mut self, index: usize, poses: Poses) -> usize {
        let member = &mut self.members[index];
        let id = member.node.instance_id_unchecked();
        let extent = extent_of(&member.node, |part| {
            if let Some(parts) = self.parts.as_mut().filter(|_| part != id) {
                parts.note(part, id);
            }
        });
        self.unmeasured -= usize::from(member.radius.replace(extent.radius).is_none());
        if member.node.is_instance_valid() && member.node.is_inside_tree() {
            self.read(index, poses);
        }
        extent.cost.max(1)
    }

    fn measure_newcomers(&mut self, search: &Search) {
        let mut others =
            if self.unmeasured <= NEWCOMERS_IN_AN_UPDATE * 4 { usize::MAX } else { NEWCOMERS_IN_AN_UPDATE };
        for index in 0..self.members.len() {
            if self.unmeasured == 0 {
                break;
            }
            if self.members[index].radius.is_none()
                && (others > 0 || search.sieve.is_near(self.spheres[index].xyz().into(), 0.0, URGENT))
            {
                self.measure(index, search.poses);
                others = others.saturating_sub(1);
            }
        }
    }

    /// Those whose spheres are out of reach, though a mesh of theirs may not be.
    fn measure_outgrown(&mut self, search: &Search) {
        let Some((parts, scenario)) = self.parts.as_ref().zip(search.scenario) else { return };
        let is_far = |sphere: &Vec4| !search.sieve.is_near(Vec3A::from_vec4(*sphere), sphere.w, 0.0);
        let region = search.sieve.surroundings();
        if !region.is_finite() || !self.spheres.iter().any(is_far) {
            return;
        }
        let members = parts.members_within(region, scenario);
        let indices = members.iter().filter_map(|member| self.indices.get(member).copied());
        for index in FxHashSet::from_iter(indices.filter(|&index| is_far(&self.spheres[index]))) {
            self.measure(index, search.poses);
        }
    }

    fn measure_again(&mut self, near: &[usize], poses: Poses) {
        self.budget = self.budget.min(0) + NODES_IN_AN_UPDATE as isize;
        for _ in 0..self.members.len() {
            if self.budget <= 0 {
                break;
            }
            let is_for_near =
                !near.is_empty() && near.len() < self.members.len() && self.cursors[1] < self.cursors[0];
            let cursor = &mut self.cursors[usize::from(is_for_near)];
            *cursor += 1;
            let index = if is_for_near { near[*cursor % near.len()] } else { *cursor % self.members.len() };
            self.cursors[1] = self.cursors[1].max(self.cursors[0] - 1);
            self.budget -= self.measure(index, poses) as isize;
        }
    }

    /// No signal tells of a node joining a group. A large one is listed again when the tree or its
    /// count changes, and every few updates in case one node joined as another left.
    fn keep_current(&mut self, tree: &Gd<SceneTree>, poses: Poses) {
        let has_tree_changed = self.tree_watch.take_stale();
        if has_tree_changed {
            self.tree_watch.on(tree, "tree_changed");
        }
        self.updates_unlisted += 1;
        let count = tree.get_node_count_in_group(&self.group) as usize;
        let is_same = self.listed.as_ref().is_some_and(|listed| listed.len() == count) && !has_tree_changed;
        if !is_same || count <= SMALL_CROWD || self.updates_unlisted >= MOST_UPDATES_UNLISTED {
            self.updates_unlisted = 0;
            let listed = tree.get_nodes_in_group(&self.group);
            // A new node may have the address of a freed one, and the lists then look the same.
            let has_lost_one =
                || has_tree_changed && !self.members.iter().all(|member| member.node.is_instance_valid());
            if self.listed.as_ref() != Some(&listed) || has_lost_one() {
                self.enrol(&listed, poses);
                self.listed = Some(listed);
            }
        }
        self.note_arrivals();
    }

    fn enrol(&mut self, listed: &Array<Gd<Node>>, poses: Poses) {
        let (members, spheres) = (std::mem::take(&mut self.members), std::mem::take(&mut self.spheres));
        let known = std::mem::take(&mut self.indices);
        for node in listed.iter_shared().filter_map(|node| node.try_cast::<Node3D>().ok()) {
            let (index, old) = (self.members.len(), known.get(&node.instance_id_unchecked()).copied());
            self.indices.insert(node.instance_id_unchecked(), index);
            self.members.push(Member { node, radius: old.and_then(|old| members[old].radius) });
            self.spheres.push(old.map_or(Vec4::NAN, |old| spheres[old]));
            if old.is_none() {
                self.read(index, poses);
            }
        }
        self.unmeasured = self.members.iter().filter(|member| member.radius.is_none()).count();
    }

    fn note_arrivals(&mut self) {
        let arrivals = self.arrivals.take();
        if arrivals.len() == MOST_ARRIVALS {
            self.members.iter_mut().for_each(|member| member.radius = None);
            self.unmeasured = self.members.len();
            return;
        }
        let mut seen = FxHashSet::default();
        for node in arrivals.into_iter().filter_map(|id| Gd::<Node3D>::try_from_instance_id(id).ok()) {
            for id in
                lineage(node.upcast()).map(|above| above.instance_id()).take_while(|&id| seen.insert(id))
            {
                let member = self.indices.get(&id).map(|&index| &mut self.members[index]);
                self.unmeasured += usize::from(member.and_then(|member| member.radius.take()).is_some());
            }
        }
    }
}
