use glam::{Quat, Vec3A};

use crate::camera::heading::{twist_of, wrap};

/// What any camera shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3A,
    pub rotation: Quat,
    /// In degrees.
    pub fov: f32,
    /// Of the world round it, whatever its own tilt.
    pub up: Vec3A,
}

/// Turns one view into another, heading and tilt apart, so that two level views never roll on the way.
///
/// It keeps to the way round that it began with. The shorter one may change sides as two cameras face each other.
#[derive(Clone, Debug, Default)]
pub struct Swivel {
    yaw: f32,
    tilt: Quat,
}

impl Swivel {
    /// Y is up for both.
    pub fn between(&mut self, from: Quat, to: Quat, share: f32) -> Quat {
        let [(from_yaw, from_tilt), (to_yaw, to_tilt)] = [from, to].map(|rotation| {
            let yaw = twist_of(rotation);
            (yaw, Quat::from_rotation_y(-yaw) * rotation)
        });
        self.yaw += wrap(to_yaw - from_yaw - self.yaw);
        let tilt = from_tilt.inverse() * to_tilt;
        self.tilt = if tilt.dot(self.tilt) < 0.0 { -tilt } else { tilt };
        let angle = 2.0 * self.tilt.xyz().length().atan2(self.tilt.w);
        let tilted = Quat::from_scaled_axis(self.tilt.xyz().normalize_or_zero() * angle * share);
        (Quat::from_rotation_y(from_yaw + self.yaw * share) * from_tilt * tilted).normalize()
    }
}
