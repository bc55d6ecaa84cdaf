//! The axes that the stages work in. Their Y is the camera's up, so no stage knows of planets.

use glam::{Quat, Vec3A};

use super::heading::twist_of;
use crate::easing::{decay, unabsorbed};

/// In radians.
const NEGLIGIBLE: f32 = 1e-4;
/// An up that turns faster than this many radians a second has been switched, and has not been carried round.
const FASTEST_CARRY: f32 = 10.0;

/// It only ever tilts, and never turns about its own up, which is what carries a heading with no twist.
#[derive(Clone, Copy, Debug)]
pub struct Horizon {
    /// From these axes to the world's.
    pub rotation: Quat,
    last_goal: Vec3A,
}

impl Default for Horizon {
    fn default() -> Self {
        Self { rotation: Quat::IDENTITY, last_goal: Vec3A::Y }
    }
}

impl Horizon {
    pub fn is_level(&self) -> bool {
        self.rotation == Quat::IDENTITY
    }

    /// The axes once they have caught up with `up`. To turn right over, they roll about `ahead`, which is in these axes.
    pub fn tilted_to(&self, up: Vec3A, ahead: Vec3A) -> Quat {
        let tilt = tilt_to(self.rotation.inverse() * up, ahead);
        if tilt == Quat::IDENTITY { self.rotation } else { (self.rotation * tilt).normalize() }
    }

    /// How far the way here has turned the axes, beside those that tilt straight to the same up.
    pub fn twist(&self) -> f32 {
        twist_of(tilt_to(self.rotation * Vec3A::Y, Vec3A::NEG_Z).inverse() * self.rotation)
    }

    /// An infinite `delta` is a cut. Back on level ground the axes become the world's again, and this
    /// returns the yaw that makes up for that.
    pub fn step(&mut self, goal: Vec3A, ahead: Vec3A, half_life: f32, delta: f32) -> f32 {
        let last_goal = std::mem::replace(&mut self.last_goal, goal);
        if goal == Vec3A::Y && self.is_level() {
            return 0.0;
        }
        let to_own = self.rotation.inverse();
        let (gap, moved) = (to_own * goal - Vec3A::Y, to_own * (goal - last_goal));
        let left = decay(half_life, delta);
        if left * gap.length() < NEGLIGIBLE {
            self.rotation = self.tilted_to(goal, ahead);
            if goal == Vec3A::Y {
                return twist_of(std::mem::take(&mut self.rotation));
            }
            return 0.0;
        }
        let is_carried = moved.length() < FASTEST_CARRY * delta;
        let late = if is_carried { moved * (unabsorbed(half_life, delta) - left) } else { Vec3A::ZERO };
        let tilt = tilt_to(to_own * goal, ahead);
        let (axis, angle) = (tilt.xyz().normalize_or_zero(), 2.0 * tilt.xyz().length().atan2(tilt.w));
        let turn = axis * angle * (1.0 - left) - glam::Vec3::from(Vec3A::Y.cross(late));
        self.rotation = (self.rotation * Quat::from_scaled_axis(turn)).normalize();
        0.0
    }
}

/// The shortest turn from Y to `up`. glam's own takes a twentieth of a degree for none, which would show.
fn tilt_to(up: Vec3A, ahead: Vec3A) -> Quat {
    let axis = Vec3A::Y.cross(up);
    if up.y < 0.0 && axis.length() < NEGLIGIBLE {
        return Quat::from_xyzw(ahead.x, 0.0, ahead.z, 0.0);
    }
    // The same as 1 + y, which near the bottom would be all rounding.
    let w = if up.y < 0.0 { axis.length_squared() / (1.0 - up.y) } else { 1.0 + up.y };
    Quat::from_xyzw(axis.x, 0.0, axis.z, w).normalize()
}
