//! What a camera holds.

use glam::Mat3A;
use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::camera::{ResetMode, Rig, Shot, Shoulder, TargetTracker};

use super::controls::Controls;
use super::fov::Fov;
use super::listener::Listener;
use super::obstacles::Probe;
use super::target::followed_by;
use crate::binding::{Choice, Connection, NodeRef};
use crate::world::{Bounds, Poses, Reader, Sight};

impl Choice for Shoulder {
    const ALL: &[Self] = &[Self::Right, Self::Left, Self::Center];
}

impl Choice for ResetMode {
    const ALL: &[Self] = &[Self::Off, Self::Cardinal, Self::BehindTarget, Self::BehindMotion];
}

pub struct CameraState {
    pub auto_update: bool,
    pub rig: Rig,
    pub controls: Controls,
    pub target: NodeRef<Node3D>,
    pub facing_node: NodeRef<Node3D>,
    pub lock_on_target: NodeRef<Node3D>,
    pub collision_enabled: bool,
    pub collision_mask: u32,
    pub aim_mask: u32,
    pub exceptions: Vec<NodeRef<Node>>,

    pub shot: Shot,
    pub fov: Fov,
    pub listener: Listener,
    pub tracker: TargetTracker,
    pub connections: Vec<Connection>,
    /// Made on first use, since a constructor may run on a loading thread.
    pub aim_ray: Option<Sight>,
    pub probe: Option<Probe>,
    /// Taken while it is being read.
    pub lock_bounds: Option<([Bounds; 2], Reader)>,
    pub was_current: bool,
    /// Whether it has come back into the tree as it was, and needs no first pose.
    pub was_moved: bool,
    pub last_viewport: Option<InstanceId>,
}

impl Default for CameraState {
    fn default() -> Self {
        Self {
            auto_update: true,
            rig: Rig::default(),
            controls: Controls::default(),
            target: NodeRef::default(),
            facing_node: NodeRef::default(),
            lock_on_target: NodeRef::default(),
            collision_enabled: true,
            collision_mask: 1,
            aim_mask: u32::MAX,
            exceptions: Vec::new(),
            shot: Shot::default(),
            fov: Fov::default(),
            listener: Listener::default(),
            tracker: TargetTracker::default(),
            connections: Vec::new(),
            aim_ray: None,
            probe: None,
            lock_bounds: None,
            was_current: false,
            was_moved: false,
            last_viewport: None,
        }
    }
}

impl CameraState {
    pub fn is_locked_on(&self) -> bool {
        self.lock_on_target.in_tree().is_some()
    }

    /// The axes of the node that the two Behind modes go by.
    pub fn facing(&self, camera: &Gd<Camera3D>) -> Option<Mat3A> {
        if !matches!(self.rig.config.reset_mode, ResetMode::BehindTarget | ResetMode::BehindMotion) {
            return None;
        }
        let node = self.facing_node.in_tree().cloned().or_else(|| followed_by(camera, &self.target))?;
        Some(Poses::of_tree(&node).of(&node).matrix3)
    }
}
