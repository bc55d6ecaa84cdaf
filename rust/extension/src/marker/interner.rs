use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use crate::binding::drop_later;

/// A claim on one slot of an [`Interner`].
#[derive(Clone)]
pub struct Lease(Rc<u32>);

impl Lease {
    pub fn slot(&self) -> u32 {
        *self.0
    }
}

/// Values that markers share, in numbered slots, each kept for as long as it is leased.
pub struct Interner<K, V> {
    leases: HashMap<K, Lease>,
    slots: Vec<Option<V>>,
    free: Vec<u32>,
}

impl<K, V> Default for Interner<K, V> {
    fn default() -> Self {
        Self { leases: HashMap::new(), slots: Vec::new(), free: Vec::new() }
    }
}

impl<K: Eq + Hash, V: 'static> Interner<K, V> {
    pub fn lease(&mut self, key: K, create: impl FnOnce() -> V) -> Lease {
        // Sweeping before the map grows bounds it even if no update ever does.
        if self.leases.len() == self.leases.capacity() && !self.leases.contains_key(&key) {
            self.sweep();
            self.leases.reserve(self.leases.len());
        }
        let lease = self.leases.entry(key).or_insert_with(|| {
            let slot = self.free.pop().unwrap_or_else(|| {
                self.slots.push(None);
                self.slots.len() as u32 - 1
            });
            self.slots[slot as usize] = Some(create());
            Lease(Rc::new(slot))
        });
        lease.clone()
    }

    /// Drops the values that nothing leases.
    pub fn sweep(&mut self) {
        self.leases.retain(|_, lease| {
            let is_leased = Rc::strong_count(&lease.0) > 1;
            if !is_leased {
                drop_later(self.slots[lease.slot() as usize].take());
                self.free.push(lease.slot());
            }
            is_leased
        });
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn get(&self, slot: u32) -> Option<&V> {
        self.slots.get(slot as usize)?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &V)> {
        self.slots.iter().enumerate().filter_map(|(slot, value)| Some((slot, value.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (usize, &mut V)> {
        self.slots.iter_mut().enumerate().filter_map(|(slot, value)| Some((slot, value.as_mut()?)))
    }
}
