//! A stable sort that takes linear time and, once warm, allocates nothing.

const DIGIT_BITS: u32 = 12;
const DIGIT_MASK: u32 = (1 << DIGIT_BITS) - 1;
/// Below this, clearing the counters costs more than comparing.
const LEAST_FOR_RADIX: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked {
    pub key: u32,
    pub index: u32,
}

/// Distances within 0.003% are equal, which saves a pass and keeps rounding from reordering them.
#[inline]
pub fn nearest_first(distance: f32) -> u32 {
    distance.abs().to_bits() >> 8
}

#[inline]
pub fn farthest_first(distance: f32) -> u32 {
    !nearest_first(distance)
}

#[inline]
pub fn highest_first(priority: i32) -> u32 {
    i32::MAX.abs_diff(priority)
}

#[derive(Debug, Default)]
pub struct Sorter {
    scratch: Vec<Ranked>,
}

impl Sorter {
    /// Entries must come in the order of their indices, which then breaks ties.
    pub fn sort(&mut self, entries: &mut [Ranked]) {
        if entries.len() < LEAST_FOR_RADIX {
            return entries.sort_unstable();
        }
        if self.scratch.len() < entries.len() {
            self.scratch.resize(entries.len().next_power_of_two(), Ranked::default());
        }
        let mut unsorted_bits = entries.iter().fold(0, |bits, entry| bits | (entry.key ^ entries[0].key));
        let (mut to, mut from) = (&mut self.scratch[..entries.len()], entries);
        let mut is_in_scratch = false;
        while unsorted_bits != 0 {
            let shift = unsorted_bits.trailing_zeros();
            unsorted_bits &= !(DIGIT_MASK << shift);
            distribute(from, to, |entry| ((entry.key >> shift) & DIGIT_MASK) as usize);
            (from, to, is_in_scratch) = (to, from, !is_in_scratch);
        }
        if is_in_scratch {
            to.copy_from_slice(from);
        }
    }
}

fn distribute(from: &[Ranked], to: &mut [Ranked], digit: impl Fn(&Ranked) -> usize) {
    let mut starts = [0u32; 1 << DIGIT_BITS];
    for entry in from {
        starts[digit(entry)] += 1;
    }
    let mut total = 0;
    for start in &mut starts {
        (*start, total) = (total, total + *start);
    }
    for entry in from {
        let start = &mut starts[digit(entry)];
        to[*start as usize] = *entry;
        *start += 1;
    }
}
