use super::Config;
use super::easing::Glide;

/// Sweeps are not exact; within this much of the limit, it is resting on it.
const CONTACT: f32 = 0.001;
/// Room that opens this much at once is a new recovery, with its own hold.
const SUDDEN_OPENING: f32 = 0.25;
/// The farthest that it goes in one recovery time at its top speed, in metres. A long arm takes longer.
const LONGEST_STRIDE: f32 = 12.0;

/// The length of one stretch of the camera's arm. It shortens at once, holds, then eases out.
#[derive(Clone, Debug, Default)]
pub struct DampedLength {
    /// In metres and not as a share, so that zooming against a wall does not move the camera.
    shortened_to: Option<f32>,
    clear_for: f32,
    widest_gap: f32,
}

impl DampedLength {
    pub fn length(&self, wanted: f32) -> f32 {
        self.shortened_to.map_or(wanted, |length| length.min(wanted))
    }

    /// Returns a length that is never over `free`, itself at most `wanted`.
    pub fn step(&mut self, wanted: f32, free: f32, config: &Config, delta: f32) -> f32 {
        let gap = free - self.length(wanted);
        let length = if gap > CONTACT {
            free - self.recover(gap, config, delta)
        } else {
            *self = Self::default();
            free
        };
        self.shortened_to = (length < wanted).then_some(length);
        length
    }

    /// Shortens it at once, if it is longer than `most`.
    pub fn limit(&mut self, wanted: f32, most: f32) {
        if most < self.length(wanted) {
            *self = Self { shortened_to: Some(most), ..Self::default() };
        }
    }

    /// Returns what is left of the gap.
    fn recover(&mut self, gap: f32, config: &Config, delta: f32) -> f32 {
        if gap > self.widest_gap * 2.0 + SUDDEN_OPENING {
            self.clear_for = 0.0;
        }
        self.widest_gap = self.widest_gap.max(gap);
        let elapsed = self.clear_for - config.collision_hold_time;
        // A third each of speeding up, cruising and braking covers the gap in the recovery time.
        let third = (config.collision_recovery_time / 3.0).max(1e-4);
        self.clear_for = (self.clear_for + delta).min(config.collision_hold_time + third);
        let top_speed = (self.widest_gap / 2.0).min(LONGEST_STRIDE / 3.0) / third;
        Glide { top_speed, speed_up_time: third, braking_time: third }.remaining(gap, elapsed, delta)
    }
}
