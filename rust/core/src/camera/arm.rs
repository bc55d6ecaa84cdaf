//! The line from the head to the camera, with nothing in the way.

use glam::{Vec2, Vec3A};

use super::heading::{back, right};

/// The most that the arm gives way to a ceiling while the view stays as it is.
pub const MOST_DUCK: f32 = 20f32.to_radians();
/// A shorter arm has less of whatever would move the camera off its line, and first person has none.
pub const FULL_THIRD_PERSON: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Arm {
    pub head: Vec3A,
    /// Its yaw and pitch, which may differ from the view's.
    pub angles: Vec2,
    pub distance: f32,
    /// Along the camera's right.
    pub sideways: f32,
    pub lag: Vec3A,
}

impl Arm {
    /// 0 in the head, and 1 from a stride or two behind it.
    pub fn third_person_share(&self) -> f32 {
        (self.distance / FULL_THIRD_PERSON).min(1.0)
    }

    /// From the head to the camera.
    pub fn offset(&self) -> Vec3A {
        self.lag + right(self.angles.x) * self.sideways + back(self.angles.x, self.angles.y) * self.distance
    }
}
