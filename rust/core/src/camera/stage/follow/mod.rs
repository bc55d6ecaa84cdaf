//! Where the pivot is beside its target: behind it, or ahead of it.

mod dead_zone;
mod lead;

use glam::{Mat3A, Vec3A};

use self::dead_zone::DeadZone;
use self::lead::Lead;
use super::work::{Change, Lag, Stage, Work};
use crate::easing::{decay, unabsorbed};

/// Keeps what is worked out from a speed finite, however short the step.
const FASTEST: Vec3A = Vec3A::splat(1e6);

/// The most that the target walks against its floor's motion in one step, in metres.
const LONGEST_STRIDE: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub struct Follow {
    dead_zone: DeadZone,
    lead: Lead,
}

impl Stage for Follow {
    fn step(&mut self, work: &mut Work) {
        let Work { frame, config, state, up, .. } = work;
        let target = frame.target.unwrap_or(state.target);
        let stride = target - std::mem::replace(&mut state.target, target);
        if work.change != Change::None {
            (*self, state.velocity, state.lag) = (Self::default(), Vec3A::ZERO, Lag::default());
            state.floor_velocity = Vec3A::ZERO;
            return;
        }
        let (mut moved, delta) = (frame.target_motion.unwrap_or(stride), frame.target_delta);
        if delta > 0.0 {
            state.velocity = (moved / delta).clamp(-FASTEST, FASTEST);
            // A floor that has jumped, as in a shift of origin, has carried nobody.
            let is_riding = frame.carried.length() < moved.length() + LONGEST_STRIDE;
            state.floor_velocity =
                if is_riding { (frame.carried / delta).clamp(-FASTEST, FASTEST) } else { Vec3A::ZERO };
        }
        let (lag, share) = (&mut state.lag, work.arm.third_person_share());
        moved.y +=
            self.dead_zone.step(&mut lag.slack, moved.dot(*up), config.vertical_dead_zone * share, delta);
        let [level, upright] = [config.horizontal_half_life, config.vertical_half_life]
            .map(|half_life| lag.trail * decay(half_life, delta) - moved * unabsorbed(half_life, delta));
        lag.trail = level.with_y(upright.y).clamp_length_max(config.max_follow_lag);

        // Looking ahead would drag the crosshair off an aim, and carry the pivot past a locked enemy.
        let at_ease = if frame.lock.is_some() { 0.0 } else { 1.0 - work.aim };
        let walk = state.velocity.reject_from_normalized(*up).with_y(0.0);
        self.lead.step(&mut lag.lead, walk * (config.look_ahead_time * share * at_ease), delta);
    }

    fn turn_north(&mut self, by: f32) {
        self.lead.speed = Mat3A::from_rotation_y(by) * self.lead.speed;
    }
}
