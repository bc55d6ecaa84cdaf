use std::cell::RefCell;
use std::collections::BTreeSet;
use std::marker::PhantomData;

use godot::prelude::*;

/// The nodes of one class that are in the tree. A group would do, but games would see it.
pub struct Registry<T> {
    ids: RefCell<BTreeSet<InstanceId>>,
    class: PhantomData<T>,
}

impl<T: GodotClass> Registry<T> {
    pub const fn new() -> Self {
        Self { ids: RefCell::new(BTreeSet::new()), class: PhantomData }
    }

    pub fn join(&self, node: &Gd<T>) {
        self.ids.borrow_mut().insert(node.instance_id_unchecked());
    }

    pub fn leave(&self, node: &Gd<T>) {
        self.ids.borrow_mut().remove(&node.instance_id_unchecked());
    }

    pub fn is_empty(&self) -> bool {
        self.ids.borrow().is_empty()
    }

    pub fn has(&self, node: &Gd<T>) -> bool {
        self.has_id(node.instance_id_unchecked())
    }

    pub fn has_id(&self, id: InstanceId) -> bool {
        self.ids.borrow().contains(&id)
    }

    /// Each is looked up as it is reached, so scripts may run in between.
    pub fn members(&self) -> impl Iterator<Item = Gd<T>> + use<T> {
        let ids: Vec<_> = self.ids.borrow().iter().copied().collect();
        ids.into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok())
    }
}
