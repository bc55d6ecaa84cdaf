use super::Config;
use crate::easing::Glide;

/// Sweeps are not exact; within this much of the limit, it is resting on it.
const CONTACT: f32 = 0.001;
/// Room that opens this much at once is a new recovery, with its own hold.
const SUDDEN_OPENING: f32 = 0.25;
/// The farthest that it goes in one recovery time at its top speed, in metres. A long arm takes longer.
const LONGEST_STRIDE: f32 = 12.0;
/// One that has gone out by this much, and is pushed in again within this many seconds, holds so many times as long.
const STROKE: f32 = 0.2;
const SOON: f32 = 0.6;
const WARY_HOLD: f32 = 5.0;

/// The length of one stretch of the camera's arm. It shortens at once, holds, then eases out.
#[derive(Clone, Debug, Default)]
pub struct DampedLength {
    /// In metres and not as a share, so that zooming against a wall does not move the camera.
    shortened_to: Option<f32>,
    clear_for: f32,
    widest_gap: f32,
    memory: Memory,
}

/// What keeps it from pumping in and out among obstacles that come one after another.
#[derive(Clone, Copy, Debug, Default)]
struct Memory {
    gone_out: f32,
    since_going_out: f32,
    is_wary: bool,
}

impl DampedLength {
    pub fn length(&self, wanted: f32) -> f32 {
        self.shortened_to.map_or(wanted, |length| length.min(wanted))
    }

    /// Returns a length that is never over `free`, itself at most `wanted`.
    pub fn step(&mut self, wanted: f32, free: f32, config: &Config, delta: f32) -> f32 {
        let before = self.length(wanted);
        let gap = free - before;
        let length = if gap > CONTACT {
            free - self.recover(gap, config, delta)
        } else {
            (self.clear_for, self.widest_gap) = (0.0, 0.0);
            free
        };
        self.memory.note(length - before, delta);
        self.shortened_to = (length < wanted).then_some(length);
        length
    }

    /// Forgets that it has been pushed in before.
    pub fn relax(&mut self) {
        self.memory = Memory::default();
    }

    /// Shortens it at once, if it is longer than `most`.
    pub fn limit(&mut self, wanted: f32, most: f32) {
        if most < self.length(wanted) {
            self.memory.note(most - self.length(wanted), 0.0);
            *self = Self { shortened_to: Some(most), memory: self.memory, ..Self::default() };
        }
    }

    /// Returns what is left of the gap.
    fn recover(&mut self, gap: f32, config: &Config, delta: f32) -> f32 {
        if gap > self.widest_gap * 2.0 + SUDDEN_OPENING {
            self.clear_for = 0.0;
        }
        self.widest_gap = self.widest_gap.max(gap);
        let hold_time = config.collision_hold_time * if self.memory.is_wary { WARY_HOLD } else { 1.0 };
        let elapsed = self.clear_for - hold_time;
        // A third each of speeding up, cruising and braking covers the gap in the recovery time.
        let third = (config.collision_recovery_time / 3.0).max(1e-4);
        self.clear_for = (self.clear_for + delta).min(hold_time + third);
        let top_speed = (self.widest_gap / 2.0).min(LONGEST_STRIDE / 3.0) / third;
        Glide { top_speed, speed_up_time: third, braking_time: third }.remaining(gap, elapsed, delta)
    }
}

impl Memory {
    fn note(&mut self, growth: f32, delta: f32) {
        if growth > 0.0 {
            (self.gone_out, self.since_going_out) = (self.gone_out + growth, 0.0);
            return;
        }
        self.since_going_out += delta;
        if self.since_going_out > SOON && self.gone_out > 0.0 {
            *self = Self::default();
        } else if growth < -CONTACT && self.gone_out > 0.0 {
            self.is_wary = std::mem::take(&mut self.gone_out) > STROKE || self.is_wary;
        }
    }
}
