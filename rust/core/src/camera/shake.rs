use std::f64::consts::TAU;

use glam::Vec3;

use crate::camera::Config;

/// Two waves for each of yaw, pitch and roll, as shares of the frequency, that never line up.
const WAVES: [[f64; 2]; 3] = [[1.0, 0.43], [0.87, 0.53], [0.71, 0.37]];

/// Rotation only, so that shaking cannot push the camera into a wall.
#[derive(Clone, Debug, Default)]
pub struct Shake {
    trauma: f32,
    cycles: f64,
}

impl Shake {
    pub fn add(&mut self, amount: f32) {
        self.trauma = (self.trauma + amount).clamp(0.0, 1.0);
    }

    /// Yaw, pitch and roll, each within `shake_angle`.
    pub fn step(&mut self, config: &Config, delta: f32) -> Vec3 {
        self.add(-config.shake_decay * delta);
        if self.trauma == 0.0 {
            self.cycles = 0.0;
            return Vec3::ZERO;
        }
        self.cycles += f64::from(config.shake_frequency * delta);
        let waves =
            WAVES.map(|pair| pair.map(|share| (self.cycles * share * TAU).sin() as f32 * 0.5).iter().sum());
        // Squared, so that small knocks are subtle and large ones are not.
        Vec3::from_array(waves) * config.shake_angle * config.motion_scale * self.trauma * self.trauma
    }
}
