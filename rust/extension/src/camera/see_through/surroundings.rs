//! The meshes round the line of sight, and whose they are. The server finds them, so they need no bodies and no list.

use godot::classes::{CharacterBody3D, RenderingServer};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::dissolve::View;

use crate::binding::{NodeRef, ToEngine, lineage};
use crate::materials::{Drawable, drawable};

/// A node may have been moved to another parent, so who it belongs to is remembered for only so many searches.
const MEMORY: u8 = 5;

/// What decides whose a mesh is.
#[derive(Clone, Default, PartialEq)]
pub struct Rules {
    pub camera: Option<InstanceId>,
    pub actor: NodeRef<Node>,
    pub characters: bool,
    /// What the target stands on.
    pub floor: NodeRef<Node3D>,
    /// With its number of members, if it has any.
    pub group: Option<(StringName, i32)>,
}

#[derive(Clone)]
pub enum Owner {
    Character(NodeRef<Node3D>),
    Group,
}

#[derive(Default)]
pub struct Surroundings {
    rules: Rules,
    known: FxHashMap<i64, Option<(Drawable, Owner)>>,
    searches: u8,
}

impl Surroundings {
    pub fn search(&mut self, view: &View, scenario: Rid, rules: &Rules) -> Vec<(Drawable, Owner)> {
        self.searches = (self.searches + 1) % MEMORY;
        if self.searches == 0 || self.rules != *rules {
            self.known.clear();
            self.rules = rules.clone();
        }
        let near = view.surroundings();
        if !near.is_finite() {
            return Vec::new();
        }
        let near = Aabb::new(near.min().to_engine(), (near.half * 2.0).to_engine());
        let found = RenderingServer::singleton().instances_cull_aabb_ex(near).scenario(scenario).done();
        let owned = found.as_slice().iter().filter_map(|&id| {
            let look_up = || {
                let node = Gd::<Node>::try_from_instance_id(InstanceId::try_from_i64(id)?).ok()?;
                let owner = rules.owner_of(&node)?;
                Some((drawable(&node)?, owner))
            };
            self.known.entry(id).or_insert_with(look_up).clone()
        });
        owned.collect()
    }
}

impl Rules {
    fn owner_of(&self, node: &Gd<Node>) -> Option<Owner> {
        let (mut character, mut is_member) = (None, false);
        for above in lineage(node.clone()) {
            if [self.camera, self.actor.id()].contains(&Some(above.instance_id())) {
                return None;
            }
            is_member = is_member || self.group.as_ref().is_some_and(|(group, _)| above.is_in_group(group));
            if self.characters && character.is_none() && above.is_dynamic_class_of::<CharacterBody3D>() {
                character = Some(above);
            }
        }
        let other = character.filter(|character| !self.is_ridden(character));
        other.map(|body| Owner::Character(NodeRef::to(&body.cast()))).or(is_member.then_some(Owner::Group))
    }

    /// A character that carries the player is scenery.
    fn is_ridden(&self, character: &Gd<Node>) -> bool {
        let floor = self.floor.get().map(|floor| floor.clone().upcast());
        floor.iter().chain(self.actor.get()).any(|node| node == character || character.is_ancestor_of(node))
    }
}
