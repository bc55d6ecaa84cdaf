//! The heading that the two Behind modes line up with. It holds through a loop or a roll.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Mat3A, Vec3A, Vec3Swizzles};

use crate::camera::heading::{wrap, yaw_of};
use crate::camera::{Config, ResetMode};

/// The sine of the climb beyond which a nose has no heading worth following.
const STEEPEST: f32 = 0.85;
/// The cosine of the angle within which a target is moving the way that it points, as a vehicle does.
const NOSE_FIRST: f32 = 0.9;

#[derive(Clone, Debug, Default)]
pub struct Bearing {
    last: Option<f32>,
}

impl Bearing {
    pub fn find(&mut self, axes: Option<Mat3A>, velocity: Vec3A, config: &Config) -> Option<f32> {
        let nose = axes.and_then(|axes| Some(((-axes.z_axis).try_normalize()?, axes.y_axis.y < 0.0)));
        self.last = match (config.reset_mode, nose) {
            (ResetMode::BehindTarget, Some((nose, is_inverted))) => self.of_vehicle(nose, is_inverted),
            (ResetMode::BehindMotion, Some((nose, is_inverted)))
                if velocity.length() >= config.reset_min_speed
                    && nose.dot(velocity.normalize_or_zero()).abs() > NOSE_FIRST =>
            {
                self.of_vehicle(velocity.normalize(), is_inverted)
            }
            (ResetMode::BehindMotion, _) => {
                yaw_of(velocity).filter(|_| velocity.xz().length() >= config.reset_min_speed)
            }
            _ => None,
        };
        let offset =
            if config.reset_mode == ResetMode::BehindTarget { config.facing_yaw_offset } else { 0.0 };
        self.last.map(|heading| wrap(heading + offset))
    }

    /// The heading of a nose, whatever the reset mode.
    pub fn hold(&mut self, nose: Vec3A, is_inverted: bool) -> Option<f32> {
        self.last = self.of_vehicle(nose, is_inverted);
        self.last
    }

    /// Over the top of a loop the nose points backward, and the vehicle is upside down.
    fn of_vehicle(&self, nose: Vec3A, is_inverted: bool) -> Option<f32> {
        let Some(heading) = yaw_of(nose).filter(|_| nose.y.abs() < STEEPEST) else {
            return self.last.or(yaw_of(nose));
        };
        let has_flipped = is_inverted && self.last.is_some_and(|last| wrap(heading - last).abs() > FRAC_PI_2);
        Some(if has_flipped { wrap(heading + PI) } else { heading })
    }
}
