use glam::{Vec2, Vec3A, Vec3Swizzles};

use super::easing::decay;
use super::heading::{wrap, yaw_of};

const HALF_LIFE: f32 = 0.07;
/// Looking down a little keeps the player's head from hiding the other.
const LOOK_DOWN: f32 = 10f32.to_radians();
/// Within this level distance the bearing swings wildly, so the turn slows to nothing.
const OVERHEAD_RADIUS: f32 = 0.5;

/// Turns (yaw, pitch) toward a point at `offset` from the pivot, keeping both in the picture.
pub fn turn_toward(angles: Vec2, offset: Vec3A, distance: f32, half_height_angle: f32, delta: f32) -> Vec2 {
    let level = offset.xz().length();
    let from_camera = offset.y.atan2(level + distance) - LOOK_DOWN.min(half_height_angle / 3.0);
    // Looking up, the floor draws the camera in, and it then sees the point as the pivot does.
    let from_pivot = offset.y.atan2(level) - half_height_angle * 0.7;
    let pitch = from_camera.max(from_pivot);

    let share = 1.0 - decay(HALF_LIFE, delta);
    let yaw_gap =
        yaw_of(offset).map_or(0.0, |yaw| wrap(yaw - angles.x)) * (level / OVERHEAD_RADIUS).min(1.0).powi(2);
    Vec2::new(wrap(angles.x + yaw_gap * share), angles.y + (pitch - angles.y) * share)
}
