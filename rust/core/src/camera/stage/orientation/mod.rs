//! Turns the camera when the player does not: resets, recoil, slopes and help with aiming.

mod assist;
mod bearing;
mod kick;

mod recenter;
mod reset;

mod slope;

use glam::{Mat3A, Vec2};
pub use reset::{ResetEvent, ResetHold};

use self::assist::Assist;
use self::bearing::Bearing;
use self::kick::Kick;

use self::recenter::Recenter;
use self::reset::{Reset, Situation};
use self::slope::Slope;
use super::work::{SharedState, Stage, Work};
use crate::camera::arm::Arm;
use crate::camera::heading::{back, wrap};
use crate::camera::world::{Probe, World};
use crate::camera::{Config, Intent};

/// With fewer metres of arm than this, the player fills the picture.
const CRAMPED: f32 = 0.8;

#[derive(Clone, Debug, Default)]
pub struct Orientation {
    pub reset: Reset,
    /// The turn that the player is making through the whole of the coming step.
    pub steered: Option<Vec2>,
    pub kick: Kick,
    pub assist: Assist,
    recenter: Option<Recenter>,
    slope: Slope,
    bearing: Bearing,
}

impl Stage for Orientation {
    fn step(&mut self, work: &mut Work) {
        let Work { frame, config, intent, state, arm, .. } = work;
        let (is_cut, room) = (work.change.is_jump(), work.world.as_mut().map(|world| (work.probe, world)));
        state.movement.step(frame.delta);
        let situation = self.situation(frame.facing, state, intent, config);
        let steered = self.steered.take();
        let easing = if is_cut { f32::INFINITY } else { frame.delta };
        let assisted = frame.assist_point.filter(|_| !is_cut && frame.lock.is_none());
        let assisted = assisted.map(|point| point - arm.head);
        let help = self.assist.step(assisted, steered.unwrap_or_default(), state.sight, config, frame.delta);
        if help != Vec2::ZERO {
            self.reset.interrupt();
            state.turn_by_itself(help, intent, config);
        }

        // Resets and locks go by the view without its recoil, or they would fight its recovery.
        arm.angles = intent.angles(config) - self.kick.owed;
        let angles = if frame.lock.is_some() {
            self.note_camera_input(state);
            arm.angles
        } else if let Some(recenter) = &mut self.recenter {
            let angles = recenter.step(arm.angles, if is_cut { easing } else { work.real_delta });
            state.movement.camera_turned_itself(wrap(angles.x - arm.angles.x));
            self.recenter.take_if(|recenter| recenter.is_over());
            angles
        } else {
            let goal = self.reset.compass_goal_due(arm.angles, config, frame.delta);
            let is_cramped =
                goal.zip(room).is_some_and(|(goal, (probe, world))| is_cramped(goal, arm, probe, world));
            let angles = if steered.is_some() || (is_cramped && !situation.is_held_back) {
                arm.angles
            } else {
                self.reset.step(arm.angles, situation, config, frame.delta)
            };
            state.movement.camera_turned_itself(wrap(angles.x - arm.angles.x));
            angles
        };
        state.movement.camera_turned_itself(self.kick.recover(config.kick_recovery_time, easing).x);
        intent.look(angles + self.kick.owed, config);

        let facing = frame.facing.filter(|_| frame.lock.is_none());
        let slope = self.slope.step(facing, intent.yaw, config, easing);
        work.view = Vec2::new(intent.yaw, config.limit_pitch(intent.angles(config).y + slope));
        (arm.angles, work.recoil) = (work.view, self.kick.owed);
    }

    fn turn_north(&mut self, _by: f32) {
        self.reset.interrupt();
        self.assist.forget();
        self.bearing = Bearing::default();
    }
}

impl Orientation {
    pub fn note_camera_input(&mut self, state: &mut SharedState) {
        self.reset.interrupt();
        self.recenter = None;
        state.movement.player_turned_camera();
    }

    pub fn recenter(&mut self, goal: Vec2) {
        self.reset.interrupt();
        self.recenter = Some(Recenter::to(goal));
    }

    pub fn reset_now(
        &mut self,
        facing: Option<Mat3A>,
        state: &SharedState,
        intent: &Intent,
        config: &Config,
    ) {
        let situation = self.situation(facing, state, intent, config);
        self.reset.request(intent.angles(config), situation, config);
    }

    /// Lands a reset that is under way.
    pub fn finish_reset(
        &mut self,
        facing: Option<Mat3A>,
        state: &mut SharedState,
        intent: &mut Intent,
        config: &Config,
    ) {
        let situation = self.situation(facing, state, intent, config);
        let angles = intent.angles(config) - self.kick.owed;
        let landed = self.reset.finish(angles, situation, config);
        state.movement.camera_turned_itself(wrap(landed.x - angles.x));
        intent.look(landed + self.kick.owed, config);
    }

    fn situation(
        &mut self,
        facing: Option<Mat3A>,
        state: &SharedState,
        intent: &Intent,
        config: &Config,
    ) -> Situation {
        Situation {
            bearing: self.bearing.find(facing, state.velocity, config),
            is_held_back: intent.aiming || intent.reset_suspended || state.composition.suspends_reset,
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
