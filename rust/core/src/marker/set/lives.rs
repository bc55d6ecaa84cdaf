//! Markers coming and going. A [`Layer`](crate::layer::Layer) does these, and keeps its views in step.

use glam::Vec4;

use super::columns::{Details, Key, MarkerSet};
use crate::lanes::{LANES, Lanes, keep_items, keep_lanes, split};
use crate::marker::block::{Flags, MarkerBlock};
use crate::marker::description::{Groups, Marker};

impl MarkerSet {
    pub(crate) fn add(&mut self) -> Key {
        let (index, (block, lane)) = (self.keys.len(), split(self.keys.len()));
        let key = self.indices.insert(index as u32);
        self.blocks.resize_with(block + 1, MarkerBlock::default);
        self.flags.resize_with(block + 1, Flags::default);
        let flags = &mut self.flags[block];
        for mask in [&mut flags.exists, &mut flags.alive, &mut flags.visible, &mut flags.unmeasured] {
            mask.set(lane, true);
        }
        self.tints.resize(block + 1, [Vec4::ONE; LANES]);
        self.groups.push(Groups::default());
        self.priorities.resize(block + 1, [0; LANES]);
        self.details.push(Details::default());
        self.keys.push(key);
        self.describe(index, &Marker::default());
        self.restart(index);
        self.alive += 1;
        key
    }

    /// It stays in the set, for views to fade it out, until it is despawned.
    pub(crate) fn retire(&mut self, index: usize) {
        self.flags[index / LANES].alive.set(index % LANES, false);
        self.flags[index / LANES].has_lifetime.set(index % LANES, false);
        self.alive -= 1;
    }

    pub(crate) fn despawn(&mut self, index: usize) {
        self.indices.remove(self.keys[index]);
        self.despawns += 1;
        self.flags[index / LANES].exists.set(index % LANES, false);
        self.details[index].footprint = None;
    }

    pub(crate) fn has_retired(&self) -> bool {
        self.indices.len() > self.alive
    }

    /// Counts lifetimes down, and tells `expire` of each that ends.
    pub(crate) fn pass_time(&mut self, seconds: f32, mut expire: impl FnMut(Key)) {
        self.clock += f64::from(seconds);
        self.updates += 1;
        for (block, flags) in self.flags.iter_mut().enumerate() {
            for lane in flags.has_lifetime.lanes() {
                let index = block * LANES + lane;
                let lifetime = &mut self.details[index].lifetime;
                *lifetime -= f64::from(seconds);
                if *lifetime < 1e-5 {
                    *lifetime = 0.0;
                    flags.has_lifetime.set(lane, false);
                    expire(self.keys[index]);
                }
            }
        }
    }

    /// Closes the holes if there are many, and then returns the indices that the others had.
    pub(crate) fn compact_if_sparse(&mut self) -> Option<Vec<u32>> {
        if (self.keys.len() - self.indices.len()) * 4 <= self.keys.len() {
            return None;
        }
        let exists = |&index: &u32| self.flags[index as usize / LANES].exists.get(index as usize % LANES);
        let kept: Vec<_> = (0..self.keys.len() as u32).filter(exists).collect();
        keep_lanes(&mut self.blocks, &kept);
        keep_lanes(&mut self.flags, &kept);
        keep_lanes(&mut self.tints, &kept);
        keep_items(&mut self.groups, &kept);
        keep_lanes(&mut self.priorities, &kept);
        keep_items(&mut self.details, &kept);
        keep_items(&mut self.keys, &kept);
        for (index, &key) in self.keys.iter().enumerate() {
            self.indices[key] = index as u32;
        }
        Some(kept)
    }
}
