//! Lets the far things of a large crowd take turns at being read.

/// Each has its turn within this many seconds, which leaves a frame to spare in a tenth.
pub const ROUND: f32 = 0.08;

#[derive(Clone, Copy, Debug, Default)]
pub struct Turns {
    next: usize,
}

/// The indices that are due. They may wrap round.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    first: usize,
    length: usize,
    count: usize,
}

impl Turns {
    /// Of `count` things, after `delta` real seconds. A crowd that is no larger than `small_crowd` is all due.
    pub fn take(&mut self, count: usize, small_crowd: usize, delta: f32) -> Turn {
        let share = if count > small_crowd { (delta / ROUND).min(1.0) } else { 1.0 };
        let length = ((count as f32 * share).ceil() as usize).min(count);
        let first = if self.next < count { self.next } else { 0 };
        self.next = (first + length) % count.max(1);
        Turn { first, length, count }
    }
}

impl Turn {
    pub fn is_whole(&self) -> bool {
        self.length == self.count
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        index.wrapping_sub(self.first) < self.length || index + self.count < self.first + self.length
    }

    /// A bit for each of the 32 indices from `first` on.
    #[inline]
    pub fn bits(&self, first: usize) -> u32 {
        (0..u32::BITS).fold(0, |bits, bit| bits | u32::from(self.has(first + bit as usize)) << bit)
    }

    pub fn indices(self) -> impl Iterator<Item = usize> {
        let end = self.first + self.length;
        (self.first..end.min(self.count)).chain(0..end.saturating_sub(self.count))
    }
}
