//! Where the enemy is for the camera's purposes: its body is followed, and its animation hardly at all.

use glam::{FloatExt, Vec3A, Vec3Swizzles};

use crate::camera::LockTarget;
use crate::camera::heading::{wrap, yaw_of};
use crate::camera::movement::LockHeading;
use crate::easing::{decay, smoothstep};

/// A lock point that sways or ducks is followed slowly. One that moves by more than its own height is no animation.
const SWAY_HALF_LIFE: f32 = 1.2;
const MOVE_HALF_LIFE: f32 = 0.1;
const LEAP_HALF_LIFE: f32 = 0.12;
/// In metres on the level. Nearer than the first, the enemy's bearing means nothing, and from the second on it is trusted.
const BEARING_RANGE: [f32; 2] = [0.3, 1.3];
/// In radians a second.
const FASTEST_BEARING: f32 = 12.0;
const BEARING_RATE_HALF_LIFE: f32 = 0.05;
/// In metres on the level. Walking forward slows from the second, and has stopped at the first.
const ARRIVAL: [f32; 2] = [0.3, 0.55];
/// In radians, for each metre that a circle has widened by.
const LEAN_PER_METRE: f32 = 1.5;
const MOST_LEAN: f32 = 0.2;

#[derive(Clone, Debug)]
pub struct Enemy {
    id: i64,
    /// From its body to the point to look at.
    pub offset: Vec3A,
    /// From the player's feet to its body.
    pub line: Vec3A,
    /// The yaw toward it. It holds while the enemy is very near, or overhead.
    pub bearing: f32,
    /// Smoothed, in radians a second.
    pub bearing_rate: f32,
    lean: f32,
}

impl Enemy {
    /// `yaw` stands in for the bearing of one that has none.
    pub fn new(target: LockTarget, feet: Vec3A, yaw: f32) -> Self {
        let bearing = yaw_of(target.point - feet).unwrap_or(yaw);
        Self {
            id: target.id,
            offset: target.point - target.body,
            line: target.body - feet,
            bearing,
            bearing_rate: 0.0,
            lean: 0.0,
        }
    }

    pub fn step(&mut self, target: LockTarget, feet: Vec3A, delta: f32) {
        if target.id != self.id {
            *self = Self::new(target, feet, self.bearing);
        }
        let (offset, line) = (target.point - target.body, target.body - feet);
        let is_far =
            (offset.distance(self.offset) / self.offset.length().max(1.0) * 2.0 - 1.0).clamp(0.0, 1.0);
        self.offset = offset.lerp(self.offset, decay(SWAY_HALF_LIFE.lerp(MOVE_HALF_LIFE, is_far), delta));
        self.line = line.with_y(line.y.lerp(self.line.y, decay(LEAP_HALF_LIFE, delta)));

        let to_aim = self.to_aim();
        let range = to_aim.xz().length() / (1.0 + line.y.max(0.0) * 0.3);
        let trust = smoothstep(f32::inverse_lerp(BEARING_RANGE[0], BEARING_RANGE[1], range).clamp(0.0, 1.0));
        let (turn, most) =
            (wrap(yaw_of(to_aim).unwrap_or(self.bearing) - self.bearing), trust * FASTEST_BEARING * delta);
        let turn = turn.abs().min(most).copysign(turn);
        self.bearing = wrap(self.bearing + turn);
        if delta > 0.0 {
            self.bearing_rate = (turn / delta).lerp(self.bearing_rate, decay(BEARING_RATE_HALF_LIFE, delta));
        }
    }

    /// From the player's feet to the point to look at.
    pub fn to_aim(&self) -> Vec3A {
        self.line + self.offset
    }

    /// Notes a step of the player's own. Each is along a tangent, and a body has inertia, so a circle would widen.
    pub fn note_stride(&mut self, stride: Vec3A, is_strafing: bool) {
        let outward = self.line.xz().length() - (self.line + stride).xz().length();
        self.lean =
            if is_strafing { (self.lean + outward * LEAN_PER_METRE).clamp(0.0, MOST_LEAN) } else { 0.0 };
    }

    pub fn heading(&self) -> LockHeading {
        let range = self.line.xz().length();
        LockHeading {
            yaw: yaw_of(self.line).filter(|_| range > BEARING_RANGE[0]).unwrap_or(self.bearing),
            closing: f32::inverse_lerp(ARRIVAL[0], ARRIVAL[1], range).clamp(0.0, 1.0),
            lean: self.lean,
        }
    }
}
