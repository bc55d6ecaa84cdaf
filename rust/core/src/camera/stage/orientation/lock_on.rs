use glam::{Vec2, Vec3A, Vec3Swizzles};

use crate::camera::easing::decay;
use crate::camera::heading::{wrap, yaw_of};

const HALF_LIFE: f32 = 0.07;
/// With less shoulder than this the player would hide the other, so the camera looks down over them.
const CLEAR_SHOULDER: f32 = 0.4;
const LOOK_DOWN: f32 = 10f32.to_radians();
/// The sine of the widest turn that makes up for the shoulder. A point nearer than that allows stays off-centre.
const WIDEST_ALLOWANCE: f32 = 0.5;
/// Within this level distance the bearing swings wildly, so the turn slows to nothing.
const OVERHEAD_RADIUS: f32 = 0.5;
/// A nearer point is pitched toward as if it were this far, or the view would swoop.
const LEAST_AHEAD: f32 = 1.0;

/// Turns (yaw, pitch) to put a point at `offset` from the pivot under the crosshair. The pivot
/// keeps its place in the picture at any angle, so the player stays in view too.
pub fn turn_toward(angles: Vec2, offset: Vec3A, sideways: f32, half_height_angle: f32, delta: f32) -> Vec2 {
    let level = offset.xz().length().max(1e-6);
    let allowance = (sideways / level).clamp(-WIDEST_ALLOWANCE, WIDEST_ALLOWANCE).asin();
    let look_down = LOOK_DOWN.min(half_height_angle / 3.0) * (1.0 - sideways.abs() / CLEAR_SHOULDER).max(0.0);
    let pitch = offset.y.atan2((level * allowance.cos()).max(LEAST_AHEAD)) - look_down;

    let share = 1.0 - decay(HALF_LIFE, delta);
    let yaw_gap = yaw_of(offset).map_or(0.0, |yaw| wrap(yaw + allowance - angles.x));
    let steadiness = (level / OVERHEAD_RADIUS).min(1.0).powi(2);
    Vec2::new(wrap(angles.x + yaw_gap * steadiness * share), angles.y + (pitch - angles.y) * share)
}
