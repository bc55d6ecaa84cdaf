//! Ways to get from one value to another. All are closed forms, so frame rate does not matter.

use std::f32::consts::LN_2;

use glam::FloatExt;

/// The share of a gap that is left after `delta` seconds.
pub fn decay(half_life: f32, delta: f32) -> f32 {
    if half_life > 0.0 { (-delta / half_life).exp2() } else { 0.0 }
}

/// The share of a step's own movement that is still a gap at its end, if that movement was steady.
/// Decaying all of it would trail by more at high frame rates than at low ones.
pub fn unabsorbed(half_life: f32, delta: f32) -> f32 {
    if half_life <= 0.0 {
        return 0.0;
    }
    let exponent = delta * LN_2 / half_life;
    if exponent > 1e-6 { -(-exponent).exp_m1() / exponent } else { 1.0 }
}

/// How much of a duration has passed. In single precision, the steps of a long one would round away.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress(f64);

impl Progress {
    pub const START: Self = Self(0.0);
    pub const END: Self = Self(1.0);

    /// From 0 to 1.
    pub fn share(self) -> f32 {
        self.0 as f32
    }

    pub fn is_over(self) -> bool {
        self.share() >= 1.0
    }

    /// It ends on exactly 1, despite rounding.
    pub fn advance(&mut self, duration: f32, delta: f32) {
        /// In seconds.
        const ROUNDING: f64 = 1e-4;
        let (duration, delta) = (f64::from(duration), f64::from(delta));
        let left = (1.0 - self.0) * duration - delta;
        self.0 = if left <= ROUNDING * duration.min(1.0) { 1.0 } else { self.0 + delta / duration };
    }
}

/// From 0 to 1, starting and ending at rest.
pub fn smoothstep(progress: f32) -> f32 {
    progress * progress * (3.0 - 2.0 * progress)
}

/// A value that eases to each new goal in a fixed time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ease {
    from: f32,
    to: f32,
    progress: Progress,
    /// The slope that it set out with. Starting from rest, it would stall on a goal that moves in every frame.
    launch: f32,
}

impl Ease {
    pub fn at(value: f32) -> Self {
        Self { from: value, to: value, progress: Progress::END, launch: 0.0 }
    }

    pub fn value(&self) -> f32 {
        let t = self.progress.share();
        if t >= 1.0 {
            self.to
        } else {
            self.from.lerp(self.to, smoothstep(t)) + self.launch * t * (1.0 - t).powi(2)
        }
    }

    pub fn goal(&self) -> f32 {
        self.to
    }

    pub fn is_moving(&self) -> bool {
        !self.progress.is_over()
    }

    /// An infinite `delta` is a cut.
    pub fn step(&mut self, goal: f32, duration: f32, delta: f32) -> f32 {
        if goal != self.to {
            let (from, t) = (self.value(), self.progress.share());
            let slope = (1.0 - t) * ((self.to - self.from) * 6.0 * t + self.launch * (1.0 - 3.0 * t));
            // Any steeper, and it would overshoot.
            let steepest = (goal - from) * 3.0;
            let launch = slope.clamp(steepest.min(0.0), steepest.max(0.0));
            *self = Self { from, to: goal, progress: Progress::START, launch };
        }
        self.progress.advance(duration, delta);
        self.value()
    }
}

/// Closes a gap that may change on the way: speeds up, cruises, brakes, and lands exactly.
#[derive(Clone, Copy, Debug)]
pub struct Glide {
    pub top_speed: f32,
    pub speed_up_time: f32,
    pub braking_time: f32,
}

impl Glide {
    /// What is left of `gap` after `delta` more seconds, `elapsed` seconds into the glide.
    pub fn remaining(&self, gap: f32, elapsed: f32, delta: f32) -> f32 {
        let time = self.time_at_full_pace(elapsed + delta) - self.time_at_full_pace(elapsed);
        let braking_gap = self.top_speed * self.braking_time * 0.5;
        let cruising_time = (gap - braking_gap).max(0.0) / self.top_speed;
        if time <= cruising_time {
            return gap - self.top_speed * time;
        }
        let time_to_stop = self.braking_time * (gap / braking_gap).min(1.0).sqrt();
        let time_left = (time_to_stop - (time - cruising_time)).max(0.0);
        braking_gap * (time_left / self.braking_time).powi(2)
    }

    /// Speeding up is a clock that starts slowly.
    fn time_at_full_pace(&self, elapsed: f32) -> f32 {
        let ramp = elapsed.clamp(0.0, self.speed_up_time);
        ramp * ramp / (2.0 * self.speed_up_time) + (elapsed - self.speed_up_time).max(0.0)
    }
}
