//! What a stage is, and the state that is passed from each to the next.

use glam::{Affine3A, Vec2, Vec3A};

use crate::camera::arm::Arm;
use crate::camera::fit::{ArmLine, Measures, WHOLE};
use crate::camera::movement::MovementFrame;
use crate::camera::profile::{Composition, Profiles};
use crate::camera::world::{Probe, World};
use crate::camera::{CameraFrame, Config, Intent, Shot};

/// One step on the way from an intent to a shot. Y is up for all of them.
pub trait Stage {
    fn step(&mut self, work: &mut Work);

    /// Forgets what it has learnt of the obstacles round the target, which has jumped or changed.
    fn reset(&mut self) {}

    /// Gives the places that it remembers new coordinates. The target's have changed by `target_moved`.
    fn shift(&mut self, _by: &Affine3A, _target_moved: Vec3A) {}

    /// Yaws are now counted from another north, which adds `by` to each.
    fn turn_north(&mut self, _by: f32) {}
}

/// How a step follows on from the last.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    None,
    NewTarget,
    Teleport,
    /// It ends the player's own easing too, which a teleport does not.
    Cut,
}

impl Change {
    pub fn is_jump(self) -> bool {
        matches!(self, Self::Teleport | Self::Cut)
    }
}

/// How far the pivot is from where it would be if it were fixed to the target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lag {
    /// From the target to its smoothed position.
    pub trail: Vec3A,
    /// From the target's height to the one that the dead zone holds.
    pub slack: f32,
    /// The look-ahead.
    pub lead: Vec3A,
}

impl Lag {
    pub fn total(&self) -> Vec3A {
        self.trail + Vec3A::Y * self.slack + self.lead
    }
}

/// What a lock's arm tells its view.
#[derive(Clone, Copy, Debug)]
pub struct LockAim {
    /// Steadied against the enemy's animation.
    pub point: Vec3A,
    /// Of the arm round the player, in radians a second.
    pub swing_rate: f32,
    /// What [`SharedState::borrowed_turn`] is to come to.
    pub borrowed_turn: f32,
}

/// What several stages share, and is kept from one step to the next.
#[derive(Clone, Debug)]
pub struct SharedState {
    pub composition: Composition,
    pub target: Vec3A,
    /// The target's velocity.
    pub velocity: Vec3A,
    /// The part of that which is due to the floor under it.
    pub floor_velocity: Vec3A,
    pub lag: Lag,
    pub movement: MovementFrame,
    /// The view's yaw less the intent's. A centred camera borrows a shoulder in a lock, and this turn that makes up
    /// for it is given back with it.
    pub borrowed_turn: f32,
    /// The most of each measure that collision last left the arm.
    pub room: Measures,
    /// From the head to the camera in the last step, and the way that it looked.
    pub sight: (Vec3A, Vec3A),
    /// The last step's result, before any blend or shake.
    pub shot: Shot,
}

impl Default for SharedState {
    fn default() -> Self {
        Self {
            composition: Composition::default(),
            target: Vec3A::ZERO,
            velocity: Vec3A::ZERO,
            floor_velocity: Vec3A::ZERO,
            lag: Lag::default(),
            movement: MovementFrame::default(),
            borrowed_turn: 0.0,
            room: WHOLE,
            sight: Default::default(),
            shot: Shot::default(),
        }
    }
}

impl SharedState {
    /// Turns the view without steering the player or counting as their input. Returns what the limits leave of the turn.
    pub fn turn_by_itself(&mut self, by: Vec2, intent: &mut Intent, config: &Config) -> Vec2 {
        let turn = intent.turn(by, config);
        self.movement.camera_turned_itself(turn.x);
        turn
    }
}

/// One step's inputs, and its results so far.
pub struct Work<'a, 'w> {
    pub frame: &'a CameraFrame,
    /// The time that the player's controls go by. Collision must keep up with their turning, so it does too.
    pub real_delta: f32,
    pub change: Change,
    pub intent: &'a mut Intent,
    pub profiles: &'a Profiles,
    /// From `boom` on, with the profiles' pivot and limits in it.
    pub config: Config,
    /// The way up for the target, which the camera's own may trail.
    pub up: Vec3A,
    /// The target's velocity before this step.
    pub last_velocity: Vec3A,
    pub state: &'a mut SharedState,
    /// None if nothing can block the camera.
    pub world: Option<World<'w>>,

    /// How far into an aim the camera is, from 0 to 1.
    pub aim: f32,
    /// Whether an aim or a change of shoulder is moving the camera.
    pub is_aim_shifting: bool,
    pub arm: Arm,
    /// What the arm's `sideways` will be once a change of shoulder is over.
    pub settled_sideways: f32,
    /// Collision leaves the arm no more length than this.
    pub longest_arm: f32,
    /// The largest sphere that fits at the head.
    pub probe: Probe,
    /// The picture's yaw and pitch.
    pub view: Vec2,
    /// The part of those that is recoil.
    pub recoil: Vec2,
    pub lock_aim: Option<LockAim>,
    pub shot: Shot,
}

impl Work<'_, '_> {
    pub fn line(&self) -> ArmLine {
        ArmLine::new(self.arm, self.frame.safe_tilt())
    }

    /// Of a sphere that only just holds the near plane.
    pub fn lens_radius(&self) -> f32 {
        (self.frame.near_plane_radius + 0.01).min(self.probe.with_skins(0.0))
    }

    /// From the head to the camera, with no lag, and with at most `room` of each measure.
    pub fn steady_offset(&self, room: Measures) -> Vec3A {
        let steady = self.line().of(Arm { lag: Vec3A::ZERO, ..self.arm });
        steady.offset(room.min(steady.full))
    }
}
