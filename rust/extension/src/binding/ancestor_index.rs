use std::collections::BTreeSet;

use godot::prelude::*;

/// Which nodes are under which.
pub struct AncestorIndex(BTreeSet<(i64, i64)>);

impl AncestorIndex {
    pub const fn new() -> Self {
        Self(BTreeSet::new())
    }

    pub fn add(&mut self, above: InstanceId, below: InstanceId) {
        self.0.insert((above.to_i64(), below.to_i64()));
    }

    pub fn remove(&mut self, above: InstanceId, below: InstanceId) {
        self.0.remove(&(above.to_i64(), below.to_i64()));
    }

    pub fn of<T: GodotClass>(&self, above: InstanceId) -> Vec<Gd<T>> {
        let pairs = self.0.range((above.to_i64(), i64::MIN)..=(above.to_i64(), i64::MAX));
        pairs
            .filter_map(|&(_, below)| Gd::try_from_instance_id(InstanceId::try_from_i64(below)?).ok())
            .collect()
    }
}
