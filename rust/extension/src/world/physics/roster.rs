//! The characters and the scenery in the tree. They are listed as nodes enter it, so a crowd costs a frame nothing.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::ManuallyDrop;
use std::ops::Bound;
use std::rc::Rc;

use godot::classes::{CharacterBody3D, PhysicsBody3D, StaticBody3D};
use godot::prelude::*;

use super::bodies::is_made_to_move;
use crate::binding::{Connection, lineage, next_revision};

thread_local! {
    /// It outlasts the cameras, since listing a large level again would stall a respawn. Dropped by [`Roster::forget`].
    static SHARED: ManuallyDrop<RefCell<Option<Rc<Roster>>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

#[derive(Default)]
struct List {
    /// By body: the character that it is or that carries it, and its RID.
    bodies: BTreeMap<InstanceId, (InstanceId, Rid)>,
    revision: u64,
    /// The bodies of the classes that are made to move.
    movers: BTreeSet<InstanceId>,
    /// The other StaticBody3Ds, which a game may move all the same.
    statics: BTreeSet<InstanceId>,
    size_after_sweep: usize,
}

pub struct Roster {
    list: Rc<RefCell<List>>,
    _connection: Connection,
}

impl Roster {
    pub fn of(tree: &Gd<SceneTree>) -> Rc<Self> {
        SHARED.with(|shared| shared.borrow().clone()).unwrap_or_else(|| {
            let list = Rc::new(RefCell::new(List::default()));
            let all = tree
                .get_root()
                .map(|root| root.find_children_ex("*").type_("PhysicsBody3D").owned(false).done());
            for body in all.unwrap_or_default().iter_shared() {
                list.borrow_mut().note(body);
            }
            let listed = list.clone();
            let _connection = Connection::new(tree, "node_added", move |arguments| {
                if let Some(Ok(node)) = arguments.first().map(|node| node.try_to()) {
                    listed.borrow_mut().note(node);
                }
            });
            let characters = Rc::new(Self { list, _connection });
            SHARED.with(|shared| shared.replace(Some(characters.clone())));
            characters
        })
    }

    pub fn forget() {
        drop(SHARED.with(|shared| shared.take()));
    }

    /// Differs once the characters have.
    pub fn revision(&self) -> u64 {
        self.list.borrow().revision
    }

    /// The bodies of all but the character that `spared` is part of.
    pub fn characters(&self, spared: Option<InstanceId>) -> Vec<Rid> {
        let bodies = &mut self.list.borrow_mut().bodies;
        bodies.retain(|body, _| body.lookup_validity());
        let spared = spared.and_then(|body| bodies.get(&body)).map(|body| body.0);
        bodies.values().filter(|body| Some(body.0) != spared).map(|body| body.1).collect()
    }

    pub fn character_nodes(&self) -> Vec<Gd<Node>> {
        let list = self.list.borrow();
        let characters = list.bodies.iter().filter(|(body, (character, _))| *body == character);
        characters.filter_map(|(&character, _)| Gd::try_from_instance_id(character).ok()).collect()
    }

    pub fn has_character_besides(&self, actor: Option<InstanceId>) -> bool {
        self.list.borrow().bodies.values().any(|body| Some(body.0) != actor && body.0.lookup_validity())
    }

    /// For going round them all, a few at a time. None after the last.
    pub fn mover_after(&self, last: Option<InstanceId>) -> Option<Gd<Node3D>> {
        body_after(&mut self.list.borrow_mut().movers, last)
    }

    /// Likewise.
    pub fn static_after(&self, last: Option<InstanceId>) -> Option<Gd<Node3D>> {
        body_after(&mut self.list.borrow_mut().statics, last)
    }

    pub fn is_character(&self, body: InstanceId) -> bool {
        self.list.borrow().bodies.contains_key(&body)
    }
}

fn body_after(bodies: &mut BTreeSet<InstanceId>, last: Option<InstanceId>) -> Option<Gd<Node3D>> {
    loop {
        let next =
            *bodies.range((last.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded)).next()?;
        match Gd::<Node3D>::try_from_instance_id(next).ok().filter(|body| body.is_inside_tree()) {
            Some(body) => return Some(body),
            None => bodies.remove(&next),
        };
    }
}

impl List {
    fn size(&self) -> usize {
        self.bodies.len() + self.movers.len() + self.statics.len()
    }

    fn note(&mut self, node: Gd<Node>) {
        let Ok(body) = node.clone().try_cast::<PhysicsBody3D>() else { return };
        // With no camera to go through them, the freed would pile up.
        if self.size() > self.size_after_sweep * 2 + 64 {
            self.bodies.retain(|body, _| body.lookup_validity());
            self.movers.retain(|body| body.lookup_validity());
            self.statics.retain(|body| body.lookup_validity());
            self.size_after_sweep = self.size();
        }
        if is_made_to_move(&node) {
            self.movers.insert(body.instance_id());
        } else if node.is_dynamic_class_of::<StaticBody3D>() {
            self.statics.insert(body.instance_id());
        }
        let has_changed = match lineage(node).find(|above| above.is_dynamic_class_of::<CharacterBody3D>()) {
            Some(character) => {
                let entry = (character.instance_id(), body.get_rid());
                self.bodies.insert(body.instance_id(), entry) != Some(entry)
            }
            None => self.bodies.remove(&body.instance_id()).is_some(),
        };
        if has_changed {
            self.revision = next_revision();
        }
    }
}
