//! Goes through all that may dissolve some day, a little in each frame, so that its shaders are ready.

use godot::prelude::*;
use rustc_hash::FxHashSet;

use super::surroundings::Rules;
use crate::binding::NodeRef;
use crate::materials::{Drawable, drawable};
use crate::world::Roster;

const NODES_IN_A_FRAME: usize = 64;
/// A level that spawns all the time is listed again after this many searches.
const SEARCHES_BETWEEN_LISTS: u8 = 5;

#[derive(Default)]
pub struct Candidates {
    /// The group with its size, and the revision of the characters, as they were last listed.
    listed: (Option<(StringName, i32)>, Option<u64>),
    searches_to_wait: u8,
    roots: FxHashSet<InstanceId>,
    unvisited: Vec<NodeRef<Node>>,
}

impl Candidates {
    pub fn is_done(&self) -> bool {
        self.unvisited.is_empty()
    }

    /// For each search.
    pub fn list(&mut self, rules: &Rules, roster: &Roster, tree: &Gd<SceneTree>) {
        self.searches_to_wait = self.searches_to_wait.saturating_sub(1);
        let now = (rules.group.clone(), rules.characters.then(|| roster.revision()));
        if self.searches_to_wait > 0 || now == self.listed {
            return;
        }
        let group = now.0.as_ref().filter(|_| now.0 != self.listed.0);
        let members = group.map(|(group, _)| tree.get_nodes_in_group(group)).unwrap_or_default();
        let characters = if rules.characters { roster.character_nodes() } else { Vec::new() };
        self.roots.retain(|root| root.lookup_validity());
        for root in members.iter_shared().chain(characters) {
            if self.roots.insert(root.instance_id()) {
                self.unvisited.push(NodeRef::to(&root));
            }
        }
        (self.listed, self.searches_to_wait) = (now, SEARCHES_BETWEEN_LISTS);
    }

    pub fn next_few(&mut self) -> Vec<Drawable> {
        let mut found = Vec::new();
        for _ in 0..NODES_IN_A_FRAME {
            let Some(next) = self.unvisited.pop() else { break };
            if let Some(node) = next.get() {
                found.extend(drawable(node));
                self.unvisited.extend(node.get_children().iter_shared().map(|child| NodeRef::to(&child)));
            }
        }
        found
    }
}
