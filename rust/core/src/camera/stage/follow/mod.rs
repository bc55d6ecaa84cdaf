use std::f32::consts::LN_2;

use glam::{EulerRot, Quat, Vec2, Vec3A};

use crate::camera::easing::decay;
use crate::camera::world::World;
use crate::camera::{Config, Frame};

/// With less arm than this the camera is in the head, and there is no head to keep in the picture.
const FIRST_PERSON: f32 = 0.3;

/// Trails the target smoothly.
#[derive(Clone, Debug, Default)]
pub struct Follow {
    pub target: Vec3A,
    /// From the target to the smoothed position.
    pub lag: Vec3A,
    pub velocity: Vec3A,
}

impl Follow {
    /// Returns whether it has jumped to the target, and not flown.
    pub fn step(&mut self, frame: &Frame, config: &Config, is_cut: bool) -> bool {
        let target = frame.target.unwrap_or(self.target);
        let has_jumped = is_cut || config.is_teleport(self.target.distance(target));
        if has_jumped {
            *self = Self { target, ..Self::default() };
        } else {
            self.trail(
                target,
                frame.target_motion.unwrap_or(target - self.target),
                config,
                frame.target_delta,
            );
        }
        has_jumped
    }

    /// The smoothed position is not left behind a corner. A sphere of `radius` is clear at `head`.
    pub fn keep_lag_clear(&mut self, head: Vec3A, radius: f32, world: &mut World) {
        if self.lag.length() > radius * 0.5 {
            self.lag *= world.sweep(head, self.lag, radius);
        }
    }

    /// Gives up as much lag as would carry the head out of the picture, or more than half way to the
    /// camera. `at_rest` is from the head to the camera with no lag, and `view` its yaw and pitch.
    pub fn keep_head_in_picture(&mut self, at_rest: Vec3A, view: Vec2, frame: &Frame) {
        if self.lag == Vec3A::ZERO {
            return;
        }
        let to_view = Quat::from_euler(EulerRot::YXZ, view.x, view.y, 0.0).inverse();
        let (head, drift) = (to_view * -at_rest, to_view * -self.lag);
        if -head.z < FIRST_PERSON {
            return;
        }
        let Vec2 { x: wide, y: high } = frame.safe_picture();
        let sides = [[1.0, 0.0, wide], [-1.0, 0.0, wide], [0.0, 1.0, high], [0.0, -1.0, high]];
        let limits = sides.map(Vec3A::from).map(|outward| (-head.dot(outward), drift.dot(outward)));
        let limits = limits.into_iter().chain([(head.z * -0.5, drift.z)]).filter(|&(_, drift)| drift > 0.0);
        self.lag *= limits.map(|(room, drift)| (room / drift).max(0.0)).fold(1.0, f32::min);
    }

    fn trail(&mut self, target: Vec3A, moved: Vec3A, config: &Config, delta: f32) {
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
