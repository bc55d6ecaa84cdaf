use glam::{Mat3A, Quat, Vec3A};

use super::bearing::Bearing;
use crate::camera::{Config, ResetMode};
use crate::easing::{decay, unabsorbed};

/// Long enough that a kerb does not nod the view.
const HALF_LIFE: f32 = 0.15;

/// The pitch that a hill adds to the view.
#[derive(Clone, Debug, Default)]
pub struct Slope {
    nose: Bearing,
    goal: f32,
    pitch: f32,
}

impl Slope {
    /// A camera that looks back down a hill tilts down, and one that looks across it stays level.
    /// An infinite `delta` is a cut.
    pub fn step(&mut self, facing: Option<Mat3A>, yaw: f32, config: &Config, delta: f32) -> f32 {
        let follows = config.slope_follow > 0.0
            && matches!(config.reset_mode, ResetMode::BehindTarget | ResetMode::BehindMotion);
        let climb = facing.filter(|_| follows).and_then(|axes| {
            let nose =
                (axes * (Quat::from_rotation_y(config.facing_yaw_offset) * Vec3A::NEG_Z)).try_normalize()?;
            let heading = self.nose.hold(nose, axes.y_axis.y < 0.0).unwrap_or(yaw);
            Some(nose.y.clamp(-1.0, 1.0).asin() * (heading - yaw).cos())
        });
        let goal = climb.unwrap_or(0.0) * config.slope_follow;
        let last_goal = std::mem::replace(&mut self.goal, goal);
        if goal != 0.0 || self.pitch != 0.0 {
            let gap = (self.pitch - last_goal) * decay(HALF_LIFE, delta)
                - (goal - last_goal) * unabsorbed(HALF_LIFE, delta);
            self.pitch = if gap.abs() > 1e-5 { goal + gap } else { goal };
        }
        self.pitch
    }
}
