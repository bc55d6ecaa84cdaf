use std::cell::RefCell;
use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::ops::Bound;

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

    pub fn len(&self) -> usize {
        self.ids.borrow().len()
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
        self.members_from(None)
    }

    /// The same from an id on, in order.
    pub fn members_from(&self, first: Option<InstanceId>) -> impl Iterator<Item = Gd<T>> + use<T> {
        let start = first.map_or(Bound::Unbounded, Bound::Included);
        let ids: Vec<_> = self.ids.borrow().range((start, Bound::Unbounded)).copied().collect();
        ids.into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok())
    }
}
