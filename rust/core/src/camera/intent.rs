use glam::{Vec2, Vec3A};

use super::heading::wrap;
use super::{Config, Shoulder};

/// What the player and the game ask for at this moment, where [`super::Config`] is the tuning. These
/// are the camera's properties of the same names, and the defaults are part of the scene format.
#[derive(Clone, Debug)]
pub struct Intent {
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
    pub shoulder: Shoulder,
    pub aiming: bool,
    pub reset_suspended: bool,
    /// Of unit length.
    pub up: Vec3A,
}

impl Default for Intent {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: (-10f32).to_radians(),
            distance: 5.0,
            shoulder: Shoulder::Right,
            aiming: false,
            reset_suspended: false,
            up: Vec3A::Y,
        }
    }
}

impl Intent {
    /// Yaw, and pitch within its limits.
    pub fn angles(&self, config: &Config) -> Vec2 {
        Vec2::new(self.yaw, config.limit_pitch(self.pitch))
    }

    /// A pitch that is only held in by the limits is kept, so that it is back when a profile's limits end.
    pub fn look(&mut self, angles: Vec2, config: &Config) {
        self.yaw = wrap(angles.x);
        if angles.y != config.limit_pitch(self.pitch) {
            self.pitch = config.limit_pitch(angles.y);
        }
    }

    /// Returns what the limits leave of the turn.
    pub fn turn(&mut self, by: Vec2, config: &Config) -> Vec2 {
        let before = self.angles(config);
        self.look(before + by, config);
        by.with_y(self.angles(config).y - before.y)
    }
}
