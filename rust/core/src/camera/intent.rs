use glam::Vec2;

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
        }
    }
}

impl Intent {
    /// Yaw, and pitch within its limits.
    pub fn angles(&self, config: &Config) -> Vec2 {
        Vec2::new(self.yaw, config.limit_pitch(self.pitch))
    }
}
