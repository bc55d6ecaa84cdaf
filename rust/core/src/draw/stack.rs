use crate::sort::{Ranked, Sorter};

/// Things that are collected in any order and drawn farthest first.
///
/// Markers are read in the order in which they are stored, and only these small results are
/// shuffled. Reading the markers in depth order would miss the cache on every one.
#[derive(Debug)]
pub struct Stack<T> {
    items: Vec<T>,
    order: Vec<Ranked>,
}

impl<T> Default for Stack<T> {
    fn default() -> Self {
        Self { items: Vec::new(), order: Vec::new() }
    }
}

impl<T: Copy> Stack<T> {
    /// Farthest first. Things at one depth keep the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        self.order.iter().map(|entry| self.items[entry.index as usize])
    }

    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.order.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, depth_key: u32, item: T) {
        self.order.push(Ranked { key: depth_key, index: self.items.len() as u32 });
        self.items.push(item);
    }

    /// For a condition that cannot be predicted, where the wasted work is cheaper than a branch.
    #[inline]
    pub(crate) fn push_if(&mut self, condition: bool, depth_key: u32, item: T) {
        let length = self.items.len() + usize::from(condition);
        self.push(depth_key, item);
        self.items.truncate(length);
        self.order.truncate(length);
    }

    pub(crate) fn sort(&mut self, sorter: &mut Sorter) {
        sorter.sort(&mut self.order);
    }
}
