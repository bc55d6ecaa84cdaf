//! What matters most just now: the tip, the locked enemy, and what has just been hurt.

use super::columns::MarkerSet;
use crate::lanes::{LANES, Lanes};

/// What the pickers make of a marker's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attention {
    None,
    Focused,
    Locked,
}

/// A tip's priority in a lock.
pub(crate) const TIP_STANDING: i32 = i32::MAX;
/// Among a locked target's markers, priorities within this of 0 still count.
const LOCKED_PRIORITIES: i32 = 1 << 16;

impl MarkerSet {
    /// `attention` is asked of each index.
    pub fn set_attention(&mut self, mut attention: impl FnMut(usize) -> Attention) {
        self.has_lock = false;
        for index in 0..self.keys.len() {
            let (attention, flags) = (attention(index), &mut self.flags[index / LANES]);
            flags.focused.set(index % LANES, attention != Attention::None);
            flags.locked.set(index % LANES, attention == Attention::Locked);
            self.has_lock |= attention == Attention::Locked;
        }
    }

    pub(crate) fn has_lock(&self) -> bool {
        self.has_lock
    }

    /// Decides which of the markers that have a `reveal_time` are on the screen. For the start of an update.
    pub fn reveal(&mut self) {
        if self.styles.iter().all(|style| style.reveal_time == 0.0) {
            return;
        }
        for (index, details) in self.details.iter().enumerate() {
            let (flags, lane) = (&mut self.flags[index / LANES], index % LANES);
            let time = self.styles[flags.style[lane] as usize].reveal_time;
            let is_revealed =
                || flags.focused.get(lane) || details.value.has_changed_within(self.clock, time);
            flags.concealed.set(lane, time > 0.0 && !is_revealed());
        }
    }

    /// The priorities of one block's markers in a contest for a spot. In a lock, only a tip is above the enemy's markers.
    #[inline]
    pub(crate) fn standings(&self, block: usize) -> [i32; LANES] {
        let (priorities, flags) = (self.priorities[block], &self.flags[block]);
        if !self.has_lock {
            return priorities;
        }
        std::array::from_fn(|lane| match priorities[lane] {
            _ if flags.tip.get(lane) => TIP_STANDING,
            own if flags.locked.get(lane) => {
                i32::MAX - LOCKED_PRIORITIES * 2 + own.clamp(-LOCKED_PRIORITIES, LOCKED_PRIORITIES)
            }
            own => own.min(i32::MAX - LOCKED_PRIORITIES * 4),
        })
    }
}
