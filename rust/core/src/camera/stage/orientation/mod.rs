//! Turns the camera when the player does not: resets and lock-on.

mod bearing;
mod lock_on;
mod movement;
mod reset;
mod vantage;

use glam::{Mat3A, Vec2, Vec3A};
pub use reset::ResetEvent;

use self::bearing::Bearing;
use self::lock_on::LockOn;
use self::movement::MovementFrame;
use self::reset::{Reset, Situation};
use super::arm::Arm;
use super::head::Probe;
use crate::camera::heading::{back, wrap};
use crate::camera::world::World;
use crate::camera::{Config, Frame, Intent};

/// With fewer metres of arm than this, the player fills the picture.
const CRAMPED: f32 = 0.8;

#[derive(Clone, Debug, Default)]
pub struct Orientation {
    pub movement: MovementFrame,
    pub reset: Reset,
    /// The target's.
    pub velocity: Vec3A,
    /// Whether the player is turning the camera through the whole of the coming step.
    pub is_steered: bool,
    bearing: Bearing,
    lock_on: LockOn,
}

impl Orientation {
    pub fn note_camera_input(&mut self) {
        self.reset.interrupt();
        self.movement.player_turned_camera();
    }

    pub fn reset_now(&mut self, facing: Option<Mat3A>, intent: &Intent, config: &Config) {
        let situation = self.situation(facing, intent, config);
        self.reset.request(intent.angles(config), situation, config);
    }

    /// Lands a reset that is under way.
    pub fn finish_reset(&mut self, facing: Option<Mat3A>, intent: &mut Intent, config: &Config) {
        let situation = self.situation(facing, intent, config);
        let landed = self.reset.finish(intent.angles(config), situation, config);
        self.movement.camera_turned_itself(wrap(landed.x - intent.yaw));
        (intent.yaw, intent.pitch) = landed.into();
    }

    /// Turns the intent and the arm, and returns the view's yaw and pitch.
    pub fn step(
        &mut self,
        arm: &mut Arm,
        intent: &mut Intent,
        config: &Config,
        frame: &Frame,
        is_cut: bool,
        room: Option<(Probe, &mut World)>,
    ) -> Vec2 {
        self.movement.step(frame.delta);
        let situation = self.situation(frame.facing, intent, config);
        let is_steered = std::mem::take(&mut self.is_steered);
        let easing = Frame { delta: if is_cut { f32::INFINITY } else { frame.delta }, ..*frame };
        arm.angles = intent.angles(config);
        let angles = if let Some(point) = frame.lock_point {
            self.note_camera_input();
            self.lock_on.turn(point, arm, intent, config, &easing, room)
        } else {
            self.lock_on.let_go(easing.delta);
            let goal = self.reset.compass_goal_due(arm.angles, config, frame.delta);
            let is_cramped =
                goal.zip(room).is_some_and(|(goal, (probe, world))| is_cramped(goal, arm, probe, world));
            let angles = if is_steered || (is_cramped && !situation.is_held_back) {
                arm.angles
            } else {
                self.reset.step(arm.angles, situation, config, frame.delta)
            };
            self.movement.camera_turned_itself(wrap(angles.x - arm.angles.x));
            angles
        };
        (intent.yaw, intent.pitch) = (angles.x, config.limit_pitch(angles.y));

        let framing = self.lock_on.framing;
        let view = Vec2::new(intent.yaw + framing.swing, intent.pitch);
        arm.angles = view - Vec2::Y * framing.bend;
        arm.sideways += framing.sideways;
        view
    }

    fn situation(&mut self, facing: Option<Mat3A>, intent: &Intent, config: &Config) -> Situation {
        Situation {
            bearing: self.bearing.find(facing, self.velocity, config),
            is_held_back: intent.aiming || intent.reset_suspended,
        }
    }
}

/// Whether turning to `goal` would trade a view of the player for the back of their head.
fn is_cramped(goal: Vec2, arm: &Arm, probe: Probe, world: &mut World) -> bool {
    let mut has_room = |angles: Vec2, metres: f32| {
        world.is_clear(arm.head, back(angles.x, angles.y) * metres, probe.with_skins(0.0))
    };
    arm.distance > CRAMPED * 2.0 && !has_room(goal, CRAMPED) && has_room(arm.angles, CRAMPED * 2.0)
}
