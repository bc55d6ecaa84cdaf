//! Yaw and pitch, with the signs of `rotation.y` and `rotation.x`.

use std::f32::consts::{PI, TAU};

use glam::{EulerRot, Quat, Vec2, Vec3A, Vec3Swizzles};

/// The same heading within ±180°. One that already is comes back unchanged, to the bit.
pub fn wrap(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI }
}

/// The yaw that faces `direction`, unless that is vertical.
pub fn yaw_of(direction: Vec3A) -> Option<f32> {
    direction.xz().try_normalize().map(|level| (-level.x).atan2(-level.y))
}

/// The turn from one yaw and pitch to another, by the short way.
pub fn turn_between(from: Vec2, to: Vec2) -> Vec2 {
    Vec2::new(wrap(to.x - from.x), to.y - from.y)
}

pub fn rotation(angles: Vec2) -> Quat {
    Quat::from_euler(EulerRot::YXZ, angles.x, angles.y, 0.0)
}

/// How far a rotation turns about the vertical, whatever its tilt.
pub fn twist_of(rotation: Quat) -> f32 {
    wrap(2.0 * rotation.y.atan2(rotation.w))
}

pub fn right(yaw: f32) -> Vec3A {
    Vec3A::new(yaw.cos(), 0.0, -yaw.sin())
}

pub fn back(yaw: f32, pitch: f32) -> Vec3A {
    Vec3A::new(yaw.sin() * pitch.cos(), -pitch.sin(), yaw.cos() * pitch.cos())
}

/// The nearest of `count` evenly spaced headings. A tie goes to the greater yaw.
pub fn nearest_preset(yaw: f32, north: f32, count: i32) -> f32 {
    /// 45° in single precision may fall on either side of the true tie.
    const TIE: f32 = 1e-5;
    let spacing = TAU / count.max(1) as f32;
    wrap(north + (wrap(yaw - north) / spacing + 0.5 + TIE).floor() * spacing)
}
