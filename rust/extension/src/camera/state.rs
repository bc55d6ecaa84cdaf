//! What a camera holds.

use std::rc::Rc;

use glam::{Mat3A, Vec3A};
use godot::classes::{Camera3D, Engine};
use godot::prelude::*;
use sightline_core::camera::{Controls, MouseLook, ResetHold, ResetMode, Rig, Shot, Shoulder, TargetTracker};

use super::actions::Actions;
use super::active_profiles::ActiveProfiles;

use super::director::{Director, OwnCamera};
use super::fov::Fov;

use super::mark::Mark;
use super::obstacles::Blockers;
use super::preview::Preview;
use super::see_through::{Alarm, SeeThrough};
use super::target::{FormerTargets, followed_by};
use super::zone::Occupancy;
use crate::binding::{Choice, Clock, Connection, NodeRef};
use crate::input::InputSource;
use crate::world::{Poses, Sight};

impl Choice for Shoulder {
    const ALL: &[Self] = &[Self::Right, Self::Left, Self::Center];
}

impl Choice for ResetMode {
    const ALL: &[Self] = &[Self::Off, Self::Cardinal, Self::BehindTarget, Self::BehindMotion];
}

impl Choice for MouseLook {
    const ALL: &[Self] = &[Self::Capture, Self::WhenCaptured, Self::Drag, Self::Off];
}

pub struct CameraState {
    pub auto_update: bool,
    pub rig: Rig,
    pub controls: Controls,
    pub actions: Actions,
    pub target: NodeRef<Node3D>,
    pub facing_node: NodeRef<Node3D>,
    pub lock_on: Mark,
    pub aim_assist: Mark,
    pub start_recentered: bool,
    pub ignore_time_scale: bool,
    pub aim_ignores_shake: bool,
    pub preview: Preview,
    pub obstacles: Blockers,
    pub fade_target: bool,
    pub aim_mask: u32,

    pub shot: Shot,
    pub fov: Fov,
    /// While it is in the tree of a running game.
    pub input: Option<Rc<InputSource>>,
    pub tracker: TargetTracker,
    pub connections: Vec<Connection>,
    /// Made on first use, since a constructor may run on a loading thread.
    pub aim_ray: Option<Sight>,
    /// As of the last update.
    pub near_plane_radius: f32,
    pub clock: Clock,
    pub profiles: ActiveProfiles,
    pub occupancy: Occupancy,
    pub former_targets: FormerTargets,
    pub director: Director,
    /// In a game that draws. Taken out while it works.
    pub see_through: Option<Box<SeeThrough>>,
    pub alarm: Rc<Alarm>,
    /// What it was locked on in the last update.
    pub locked_point: Option<Vec3A>,
    /// What each picker needs of its resets.
    pub reset_holds: Vec<(InstanceId, ResetHold)>,
    /// When another camera's blend last read this one.
    pub watched_in_frame: Option<u64>,
    /// Whether its picture was on screen in the last update, in whole or in part.
    pub was_shown: bool,
    /// Whether it has come back into the tree as it was, and needs no first pose.
    pub was_moved: bool,
    /// Whether any time has passed for it. Until then, scripts may still be placing its target.
    pub has_started: bool,
    /// For how many more seconds of a pause it shows what a menu has changed.
    pub showing_changes_for: f32,
    pub last_viewport: Option<InstanceId>,
}

impl Default for CameraState {
    fn default() -> Self {
        Self {
            auto_update: true,
            rig: Rig::default(),
            controls: Controls::default(),
            actions: Actions::default(),
            target: NodeRef::default(),
            facing_node: NodeRef::default(),
            lock_on: Mark::default(),
            aim_assist: Mark::default(),
            start_recentered: false,
            ignore_time_scale: false,
            aim_ignores_shake: false,
            preview: Preview::default(),
            obstacles: Blockers::default(),
            fade_target: true,
            aim_mask: u32::MAX,

            shot: Shot::default(),
            fov: Fov::default(),
            input: None,
            tracker: TargetTracker::default(),
            connections: Vec::new(),
            aim_ray: None,
            near_plane_radius: 0.0,
            clock: Clock::default(),
            profiles: ActiveProfiles::default(),
            occupancy: Occupancy::default(),
            former_targets: FormerTargets::default(),
            director: Director::default(),
            see_through: None,
            alarm: Rc::default(),
            locked_point: None,
            reset_holds: Vec::new(),
            watched_in_frame: None,
            was_shown: false,
            was_moved: false,
            has_started: false,
            showing_changes_for: 0.0,
            last_viewport: None,
        }
    }
}

impl CameraState {
    pub fn is_locked_on(&self) -> bool {
        self.lock_on.node.in_tree().is_some()
    }

    /// For a change that should show even in a pause, as one in an options menu.
    pub fn note_change(&mut self) {
        /// Long enough for a profile to ease in, and for collision to settle.
        const SETTLING_TIME: f32 = 5.0;
        self.showing_changes_for = SETTLING_TIME;
    }

    pub fn room(&self, camera: &Gd<Camera3D>) -> Option<Gd<Camera3D>> {
        self.director.room(camera, &self.occupancy)
    }

    pub fn own_camera<'a>(&self, node: &'a Gd<Camera3D>) -> OwnCamera<'a> {
        OwnCamera { node, fov: self.fov.base(node), up: self.rig.own_up() }
    }

    pub fn watch(&mut self) {
        self.watched_in_frame = Some(Engine::singleton().get_process_frames());
    }

    /// Whether a blend or a picker uses this camera, which must then keep out of walls.
    pub fn is_watched(&mut self) -> bool {
        self.watched_in_frame.take_if(|frame| *frame + 1 < Engine::singleton().get_process_frames());
        self.watched_in_frame.is_some()
    }

    /// The axes of the node that the two Behind modes go by.
    pub fn facing(&self, camera: &Gd<Camera3D>) -> Option<Mat3A> {
        let is_behind =
            matches!(self.rig.config.reset_mode, ResetMode::BehindTarget | ResetMode::BehindMotion);
        if is_behind { self.facing_axes(camera) } else { None }
    }

    pub fn facing_axes(&self, camera: &Gd<Camera3D>) -> Option<Mat3A> {
        let node = self.facing_node.in_tree().cloned().or_else(|| followed_by(camera, &self.target))?;
        Some(Poses::of_tree(&node).of(&node).matrix3)
    }
}
