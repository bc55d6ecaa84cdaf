use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;

use godot::prelude::*;

/// What Controls draw with, in a thread's own storage, for the same reasons as the stores.
pub struct NodeCache<T>(ManuallyDrop<RefCell<BTreeMap<InstanceId, Box<T>>>>);

impl<T> NodeCache<T> {
    pub const fn new() -> Self {
        Self(ManuallyDrop::new(RefCell::new(BTreeMap::new())))
    }

    /// It is out of the cache until it is given back, so scripts may run meanwhile.
    pub fn take(&self, control: InstanceId) -> Option<Box<T>> {
        self.0.borrow_mut().remove(&control)
    }

    pub fn give_back(&self, control: InstanceId, item: Box<T>) {
        let displaced = self.0.borrow_mut().insert(control, item);
        drop(displaced);
    }
}
