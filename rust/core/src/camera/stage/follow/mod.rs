//! Where the pivot is beside its target: behind it, or ahead of it.

mod dead_zone;
mod lead;

use glam::{Mat3A, Vec2, Vec3A};

use self::dead_zone::DeadZone;
use self::lead::Lead;
use crate::camera::easing::{decay, unabsorbed};
use crate::camera::heading::rotation;
use crate::camera::world::World;
use crate::camera::{CameraFrame, Config};

/// With less arm than this the camera is in the head, and there is no head to keep in the picture.
const FIRST_PERSON: f32 = 0.3;
/// The share of the half picture within which the feet are kept.
const FEET_SHARE: f32 = 0.95;
/// Keeps what is worked out from a speed finite, however short the step.
const FASTEST: Vec3A = Vec3A::splat(1e6);

/// What the rest of the rig allows the pivot in one step.
#[derive(Clone, Copy, Debug)]
pub struct Leeway {
    pub dead_zone: f32,
    pub look_ahead_time: f32,
    /// The way up for the target, which the camera's own may trail.
    pub up: Vec3A,
}

#[derive(Clone, Debug, Default)]
pub struct Follow {
    pub target: Vec3A,
    pub velocity: Vec3A,
    /// From the target to the smoothed position.
    pub trail: Vec3A,
    dead_zone: DeadZone,
    lead: Lead,
}

impl Follow {
    /// From the target to the pivot's foot.
    pub fn lag(&self) -> Vec3A {
        self.trail + Vec3A::Y * self.dead_zone.slack + self.lead.offset
    }

    pub fn step(&mut self, frame: &CameraFrame, config: &Config, leeway: Leeway, has_jumped: bool) {
        let target = frame.target.unwrap_or(self.target);
        if has_jumped {
            *self = Self { target, ..Self::default() };
            return;
        }
        let (mut moved, delta) = (frame.target_motion.unwrap_or(target - self.target), frame.target_delta);
        self.target = target;
        if delta > 0.0 {
            self.velocity = (moved / delta).clamp(-FASTEST, FASTEST);
        }
        moved.y += self.dead_zone.step(moved.dot(leeway.up), leeway.dead_zone, delta);
        let [level, upright] = [config.horizontal_half_life, config.vertical_half_life]
            .map(|half_life| self.trail * decay(half_life, delta) - moved * unabsorbed(half_life, delta));
        self.trail = level.with_y(upright.y).clamp_length_max(config.max_follow_lag);
        self.lead.step(
            self.velocity.reject_from_normalized(leeway.up).with_y(0.0) * leeway.look_ahead_time,
            delta,
        );
    }

    /// The smoothed position is not left behind a corner. A sphere of `radius` is clear at `head`.
    /// The lead is left alone, since cutting it at each pillar ahead would jolt the view.
    pub fn keep_lag_clear(&mut self, head: Vec3A, radius: f32, world: &mut World) {
        let behind = self.trail + Vec3A::Y * self.dead_zone.slack;
        if behind.length() > radius * 0.5 {
            let share = world.sweep(head, behind, radius);
            self.trail *= share;
            self.dead_zone.slack *= share;
        }
    }

    /// Gives up as much lag as would carry the head out of the picture, or more than half way to the
    /// camera. `at_rest` is from the head to the camera with no lag, and `view` its yaw and pitch.
    pub fn keep_head_in_picture(&mut self, at_rest: Vec3A, view: Vec2, frame: &CameraFrame) {
        if self.lead.offset != Vec3A::ZERO {
            self.lead.offset *= share_in_picture(self.lead.offset, at_rest, view, frame.safe_picture());
        }
        if self.lag() != Vec3A::ZERO {
            let share = share_in_picture(self.lag(), at_rest, view, frame.safe_picture());
            self.trail *= share;
            self.dead_zone.slack *= share;
            self.lead.offset *= share;
        }
    }

    /// A falling player must see where they land, so the dead zone may not take their feet out of the picture.
    /// `at_rest` is from those to the camera.
    pub fn keep_feet_in_picture(&mut self, at_rest: Vec3A, view: Vec2, frame: &CameraFrame) {
        if self.dead_zone.slack > 0.0 {
            let above = Vec3A::Y * (self.dead_zone.slack + self.trail.y.max(0.0));
            let excess =
                above.y * (1.0 - share_in_picture(above, at_rest, view, frame.half_picture * FEET_SHARE));
            self.dead_zone.slack = (self.dead_zone.slack - excess).max(0.0);
        }
    }

    /// Turns its lags and speeds about the vertical.
    pub fn turn(&mut self, by: Mat3A) {
        for way in [&mut self.velocity, &mut self.trail, &mut self.lead.offset, &mut self.lead.speed] {
            *way = by * *way;
        }
    }
}

/// `picture` is the tangents of half its width and height.
fn share_in_picture(lag: Vec3A, at_rest: Vec3A, view: Vec2, picture: Vec2) -> f32 {
    let to_view = rotation(view).inverse();
    let (head, drift) = (to_view * -at_rest, to_view * -lag);
    if -head.z < FIRST_PERSON {
        return 1.0;
    }
    let Vec2 { x: wide, y: high } = picture;
    let sides = [[1.0, 0.0, wide], [-1.0, 0.0, wide], [0.0, 1.0, high], [0.0, -1.0, high]];
    let limits = sides.map(Vec3A::from).map(|outward| (-head.dot(outward), drift.dot(outward)));
    let limits = limits.into_iter().chain([(head.z * -0.5, drift.z)]).filter(|&(_, drift)| drift > 0.0);
    limits.map(|(room, drift)| (room / drift).max(0.0)).fold(1.0, f32::min)
}
