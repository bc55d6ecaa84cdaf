//! A stable sort that takes linear time and, once warm, allocates nothing.

const DIGIT_BITS: u32 = 12;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;
/// Below this, clearing the counters costs more than comparing.
const LEAST_FOR_RADIX: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked {
    pub key: u64,
    pub index: u32,
}

impl Ranked {
    /// How many bits the two distance keys take.
    pub const DISTANCE_BITS: u32 = 23;

    /// Distances within 0.003% are equal, which saves a pass and keeps rounding from reordering them.
    #[inline]
    pub fn nearest_first(distance: f32) -> u64 {
        u64::from(distance.abs().to_bits() >> 8)
    }

    #[inline]
    pub fn farthest_first(distance: f32) -> u64 {
        (1 << Self::DISTANCE_BITS) - 1 - Self::nearest_first(distance)
    }

    /// Takes the upper half of a key.
    #[inline]
    pub fn highest_first(priority: i32) -> u64 {
        ((i64::from(i32::MAX) - i64::from(priority)) as u64) << 32
    }
}

#[derive(Default)]
pub struct Sorter {
    scratch: Vec<Ranked>,
}

impl Sorter {
    /// Entries must come in the order of their indices, which then breaks ties.
    pub fn sort(&mut self, entries: &mut Vec<Ranked>) {
        if entries.len() < LEAST_FOR_RADIX {
            return entries.sort_unstable();
        }
        self.scratch.resize(entries.len(), Ranked::default());
        let mut unsorted_bits = entries.iter().fold(0, |bits, entry| bits | (entry.key ^ entries[0].key));
        while unsorted_bits != 0 {
            let shift = unsorted_bits.trailing_zeros();
            unsorted_bits &= !(DIGIT_MASK << shift);
            let digit = |entry: &Ranked| ((entry.key >> shift) & DIGIT_MASK) as usize;
            let mut starts = [0u32; 1 << DIGIT_BITS];
            for entry in entries.iter() {
                starts[digit(entry)] += 1;
            }
            let mut total = 0;
            for start in &mut starts {
                (*start, total) = (total, total + *start);
            }
            for entry in entries.iter() {
                let start = &mut starts[digit(entry)];
                self.scratch[*start as usize] = *entry;
                *start += 1;
            }
            std::mem::swap(entries, &mut self.scratch);
        }
    }
}
