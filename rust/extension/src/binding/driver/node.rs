//! The driver, and how it finds the node that it drives.

use std::any::TypeId;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use godot::classes::Control;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::lifecycle::Lifecycle;
use crate::binding::{Hidden, NodeRef, run_postponed};

type Cast = fn(&Gd<Node>) -> Option<Box<dyn Lifecycle>>;

/// The classes that have asked for a driver.
static CLASSES: Mutex<Vec<(TypeId, Cast)>> = Mutex::new(Vec::new());

/// For a node's constructor.
pub fn attach_driver<T: Inherits<Node>>(mut node: Gd<Node>)
where
    Gd<T>: Lifecycle,
{
    let mut classes = CLASSES.lock().unwrap_or_else(PoisonError::into_inner);
    if classes.iter().all(|(class, _)| *class != TypeId::of::<T>()) {
        classes.push((TypeId::of::<T>(), |node| Some(Box::new(node.clone().try_cast::<T>().ok()?))));
    }
    drop(classes);
    Hidden::Driver.under(node.clone(), || {
        let driver = SightlineDriver::new_alloc();
        node.connect("replacing_by", &driver.callable("_keep_hidden_children"));
        node.connect("tree_entered", &driver.callable("_free_saved_copies"));
        if node.is_dynamic_class_of::<Control>() {
            node.connect_flags(
                "visibility_changed",
                &driver.callable("_choose_callbacks"),
                ConnectFlags::DEFERRED,
            );
        }
        driver.upcast()
    });
}

/// Outside the node, since binding one costs a system call, and this is needed before and after each callback.
pub(super) struct Client {
    pub node: Box<dyn Lifecycle>,
    pub calls_under_way: Cell<u32>,
    pub outlived_node: Cell<bool>,
    /// Whether the node is out of the tree, and has yet to be told that it has left.
    pub is_away: Cell<bool>,
    pub exits: Cell<u64>,
}

#[derive(Default)]
pub(super) enum Role {
    /// It drives its parent.
    #[default]
    Own,
    StandIn(NodeRef<SightlineDriver>),
    Sentinel(NodeRef<SightlineDriver>),
    /// The shaders that the engine has named.
    Inbox(Vec<Rid>),
}

#[derive(GodotClass)]
#[class(internal, tool, init, base = Node)]
pub(super) struct SightlineDriver {
    base: Base<Node>,
    pub role: Role,
    pub client: Option<Rc<Client>>,
    pub stand_in: NodeRef<SightlineDriver>,
}

#[godot_api]
impl SightlineDriver {
    pub(super) fn in_role(role: Role) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { base, role, client: None, stand_in: NodeRef::default() })
    }

    /// Found on demand, since a reload of the extension empties every field.
    pub(super) fn client(this: &mut Gd<Self>) -> Option<Rc<Client>> {
        let bound = this.bind();
        if bound.client.is_some() || !matches!(bound.role, Role::Own) {
            return bound.client.clone();
        }
        drop(bound);
        let parent = this.get_parent()?;
        let node = CLASSES
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .find_map(|(_, cast)| cast(&parent))?;
        let client = Rc::new(Client {
            node,
            calls_under_way: Cell::new(0),
            outlived_node: Cell::new(false),
            is_away: Cell::new(false),
            exits: Cell::new(0),
        });
        Some(this.bind_mut().client.insert(client).clone())
    }

    pub(super) fn with_node(mut this: Gd<Self>, call: impl FnOnce(&dyn Lifecycle)) {
        let Some(client) = Self::client(&mut this).filter(|client| !client.outlived_node.get()) else {
            return;
        };
        client.calls_under_way.update(|calls| calls + 1);
        call(&*client.node);
        run_postponed();
        client.calls_under_way.update(|calls| calls - 1);
        if client.outlived_node.get() && client.calls_under_way.get() == 0 {
            this.queue_free();
        }
    }

    pub(super) fn leave(mut this: Gd<Self>) {
        if Self::client(&mut this).is_some_and(|client| client.is_away.take()) {
            Self::with_node(this, |node| node.left());
        }
    }

    pub(super) fn follow_priority(this: &mut Gd<Self>, driver: &Gd<Self>) {
        if let Some(node) = driver.get_parent() {
            this.set_process_priority(node.get_process_priority());
        }
    }
}
