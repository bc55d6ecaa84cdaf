//! A stable sort that takes linear time and, once warm, allocates nothing.

/// Wider digits have more places to write to than the fastest cache holds.
const WIDEST_DIGIT: u32 = 11;
/// Below this, clearing the counters costs more than comparing.
const LEAST_FOR_RADIX: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(8))]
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
        let differing = entries.iter().fold(0, |bits, entry| bits | (entry.key ^ entries[0].key));
        let bits = differing.trailing_zeros()..u32::BITS - differing.leading_zeros();
        let passes = (bits.len() as u32).div_ceil(WIDEST_DIGIT);
        let width = (bits.len() as u32).div_ceil(passes.max(1));
        let (mut to, mut from) = (&mut self.scratch[..entries.len()], entries);
        for pass in 0..passes {
            distribute(from, to, bits.start + pass * width, width);
            (from, to) = (to, from);
        }
        if passes % 2 == 1 {
            to.copy_from_slice(from);
        }
    }
}

fn distribute(from: &[Ranked], to: &mut [Ranked], shift: u32, width: u32) {
    let mut starts = [0u32; 1 << WIDEST_DIGIT];
    let mask = ((1 << width) - 1) % starts.len();
    let digit = |entry: &Ranked| (entry.key >> shift) as usize & mask;
    for entry in from {
        starts[digit(entry)] += 1;
    }
    let mut total = 0;
    for start in &mut starts[..=mask] {
        (*start, total) = (total, total + *start);
    }
    for entry in from {
        let start = &mut starts[digit(entry)];
        to[*start as usize] = *entry;
        *start += 1;
    }
}
