//! Turns the camera when the player does not: resets, lock-on, recoil, slopes and help with aiming.

mod aim_keeper;
mod assist;
mod bearing;
mod kick;
mod lock_on;
mod movement;
mod reset;
mod shoulder_choice;
mod slope;

use glam::{Mat3A, Vec2, Vec3A};
pub use reset::ResetEvent;

use self::aim_keeper::AimKeeper;
use self::assist::Assist;
use self::bearing::Bearing;
use self::kick::Kick;
use self::lock_on::LockOn;
use self::movement::MovementFrame;
use self::reset::{Reset, Situation};
use self::slope::Slope;
use super::arm::Arm;
use super::head::Probe;
use crate::camera::heading::{back, wrap};
use crate::camera::world::World;
use crate::camera::{CameraFrame, Config, Intent};

/// With fewer metres of arm than this, the player fills the picture.
const CRAMPED: f32 = 0.8;

#[derive(Clone, Debug, Default)]
pub struct Orientation {
    pub movement: MovementFrame,
    pub reset: Reset,
    /// The target's.
    pub velocity: Vec3A,
    /// The turn that the player is making through the whole of the coming step.
    pub steered: Option<Vec2>,
    /// By a profile.
    pub is_reset_suspended: bool,
    pub kick: Kick,
    pub assist: Assist,
    pub aim_keeper: AimKeeper,
    slope: Slope,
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
        let angles = intent.angles(config) - self.kick.owed;
        let landed = self.reset.finish(angles, situation, config);
        self.movement.camera_turned_itself(wrap(landed.x - angles.x));
        intent.look(landed + self.kick.owed, config);
    }

    /// A turn that neither steers the player nor counts as camera input. Returns what the limits leave of it.
    pub fn turn_by_itself(&mut self, by: Vec2, intent: &mut Intent, config: &Config) -> Vec2 {
        let turn = intent.turn(by, config);
        self.movement.camera_turned_itself(turn.x);
        turn
    }

    /// Yaws have come to be counted from another north.
    pub fn forget_headings(&mut self) {
        self.reset.interrupt();
        self.assist.forget();
        self.bearing = Bearing::default();
    }

    /// Turns the intent and the arm, and returns the view's yaw and pitch.
    pub fn step(
        &mut self,
        arm: &mut Arm,
        intent: &mut Intent,
        config: &Config,
        frame: &CameraFrame,
        is_cut: bool,
        room: Option<(Probe, &mut World)>,
    ) -> Vec2 {
        self.movement.step(frame.delta);
        let situation = self.situation(frame.facing, intent, config);
        let steered = self.steered.take();
        let easing = CameraFrame { delta: if is_cut { f32::INFINITY } else { frame.delta }, ..*frame };
        let assisted = frame.assist_point.filter(|_| !is_cut && frame.lock_point.is_none());
        let help = self.assist.step(
            assisted.map(|point| point - arm.head),
            steered.unwrap_or_default(),
            config,
            frame.delta,
        );
        if help != Vec2::ZERO {
            self.reset.interrupt();
            self.turn_by_itself(help, intent, config);
        }

        // Resets and locks go by the view without its recoil, or they would fight its recovery.
        arm.angles = intent.angles(config) - self.kick.owed;
        let angles = if let Some(point) = frame.lock_point {
            self.note_camera_input();
            self.lock_on.turn(point, arm, intent, config, &easing, room)
        } else {
            self.lock_on.let_go(easing.delta);
            let goal = self.reset.compass_goal_due(arm.angles, config, frame.delta);
            let is_cramped =
                goal.zip(room).is_some_and(|(goal, (probe, world))| is_cramped(goal, arm, probe, world));
            let angles = if steered.is_some() || (is_cramped && !situation.is_held_back) {
                arm.angles
            } else {
                self.reset.step(arm.angles, situation, config, frame.delta)
            };
            self.movement.camera_turned_itself(wrap(angles.x - arm.angles.x));
            angles
        };
        self.movement.camera_turned_itself(self.kick.recover(config.kick_recovery_time, easing.delta).x);
        intent.look(angles + self.kick.owed, config);

        let facing = frame.facing.filter(|_| frame.lock_point.is_none());
        let slope = self.slope.step(facing, intent.yaw, config, easing.delta);
        let framing = self.lock_on.framing;
        let view = Vec2::new(intent.yaw + framing.swing, config.limit_pitch(intent.angles(config).y + slope));
        arm.angles = view - Vec2::Y * framing.bend;
        arm.sideways += framing.sideways;
        view
    }

    fn situation(&mut self, facing: Option<Mat3A>, intent: &Intent, config: &Config) -> Situation {
        Situation {
            bearing: self.bearing.find(facing, self.velocity, config),
            is_held_back: intent.aiming || intent.reset_suspended || self.is_reset_suspended,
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
