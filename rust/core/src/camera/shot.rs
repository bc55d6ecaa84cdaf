use glam::{Quat, Vec3A};

/// What one update of the camera comes to.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub position: Vec3A,
    pub rotation: Quat,
    /// The part of `rotation` that is shake, about the camera's own axes.
    pub shake: Quat,
    pub fov_scale: f32,
    pub up: Vec3A,
    pub pivot: Vec3A,
    /// The pivot without its look-ahead and dead zone: where the player is, for reach and distances.
    pub head: Vec3A,
    pub target_fade: f32,
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            position: Vec3A::ZERO,
            rotation: Quat::IDENTITY,
            shake: Quat::IDENTITY,
            fov_scale: 1.0,
            up: Vec3A::Y,
            pivot: Vec3A::ZERO,
            head: Vec3A::ZERO,
            target_fade: 0.0,
        }
    }
}

impl Shot {
    pub(super) fn turned(self, by: Quat) -> Self {
        let [position, up, pivot, head] =
            [self.position, self.up, self.pivot, self.head].map(|each| by * each);
        Self { position, rotation: by * self.rotation, up, pivot, head, ..self }
    }

    pub fn moved(self, by: Vec3A) -> Self {
        Self { position: self.position + by, pivot: self.pivot + by, head: self.head + by, ..self }
    }
}
