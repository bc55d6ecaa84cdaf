use std::f32::consts::LN_2;

use glam::Vec3A;

use crate::camera::Config;
use crate::camera::easing::decay;

/// Trails the target smoothly.
#[derive(Clone, Debug, Default)]
pub struct Follow {
    pub target: Vec3A,
    /// From the target to the smoothed position.
    pub lag: Vec3A,
    pub velocity: Vec3A,
}

impl Follow {
    pub fn at(target: Vec3A) -> Self {
        Self { target, ..Self::default() }
    }

    pub fn step(&mut self, target: Vec3A, moved: Vec3A, config: &Config, delta: f32) {
        let half_lives =
            [config.horizontal_half_life, config.vertical_half_life, config.horizontal_half_life];
        let lag = std::array::from_fn(|axis| trail(self.lag[axis], moved[axis], half_lives[axis], delta));
        self.lag = Vec3A::from_array(lag).clamp_length_max(config.max_follow_lag);
        self.target = target;
        if delta > 0.0 {
            self.velocity = moved / delta;
        }
    }
}

/// Exact for a target that moves steadily through the step. Decaying toward where it ends would
/// trail by more at high frame rates than at low ones.
fn trail(lag: f32, moved: f32, half_life: f32, delta: f32) -> f32 {
    if half_life <= 0.0 {
        return 0.0;
    }
    let exponent = delta * LN_2 / half_life;
    let unabsorbed = if exponent > 1e-6 { -(-exponent).exp_m1() / exponent } else { 1.0 };
    lag * decay(half_life, delta) - moved * unabsorbed
}
