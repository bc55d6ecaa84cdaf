//! One update of the camera: read, step, write, emit.

use glam::{Affine3A, Mat3A, Vec2, Vec3A};
use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::camera::{FOV_RANGE, Frame, Obstacles, ResetEvent, ResetMode, Rig, Shot, Shoulder};

use super::ShoulderChaseCamera;
use super::aim::Fov;
use super::controls::Controls;
use super::input::Listener;
use super::obstacles::Probe;
use super::target::{Tracker, followed_by};
use crate::binding::{Choice, Connection, NodeRef, ToEngine, ToGlam, is_in_editor, signals};
use crate::world::{Bounds, Poses, Reader, Sight, Space, lens_of};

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
    pub tracker: Tracker,
    pub connections: Vec<Connection>,
    /// Made on first use, since a constructor may run on a loading thread.
    pub aim_ray: Option<Sight>,
    probe: Option<Probe>,
    /// Taken while it is being read.
    lock_bounds: Option<([Bounds; 2], Reader)>,
    was_current: bool,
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
            tracker: Tracker::default(),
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

/// Who asks for an update.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// The engine, once in each frame.
    Frame,
    /// A script, whose steps need have nothing to do with frames or ticks.
    Script,
    /// Takes the pose and changes nothing else.
    Preview,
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

    fn read(&mut self, camera: &Gd<Camera3D>, target: Option<&Gd<Node3D>>, delta: f32, pace: Pace) -> Frame {
        target.inspect(|target| self.tracker.notice_cuts(target, &mut self.rig));
        let tracked = self.tracker.read(target, Poses::of_tree(camera), delta, pace);
        let lens = lens_of(camera);
        // This update may widen the view, so the probe allows for the widest that aiming gives.
        let widest = self.fov.base(camera) * self.rig.config.aim_fov_scale.max(1.0);
        let radius = lens.with_fov(widest.min(FOV_RANGE.1).to_radians()).near_plane_radius()
            + camera.get_h_offset().hypot(camera.get_v_offset());
        Frame {
            facing: self.facing(camera),
            // In whole centimetres, so that a changing field of view does not make a new probe each frame.
            near_plane_radius: if radius < 1e3 { (radius * 100.0).ceil() / 100.0 } else { 0.0 },
            half_picture: lens
                .half_picture(self.rig.intent.distance)
                .max(Vec2::splat(0.01))
                .min(Vec2::splat(100.0)),
            ..tracked
        }
    }

    fn step(&mut self, camera: &Gd<Camera3D>, lock_point: Option<Vec3A>, delta: f32, pace: Pace) -> Shot {
        let target = followed_by(camera, &self.target);
        let frame = Frame { lock_point, ..self.read(camera, target.as_ref(), delta, pace) };
        if pace == Pace::Preview || is_in_editor() {
            // A copy, since stepping reconciles properties, and opening a scene must change none.
            let mut rig = self.rig.clone();
            rig.cut();
            rig.config.reset_mode = ResetMode::Off;
            return rig.step(&Frame { lock_point: None, ..frame }, None);
        }

        let is_current = camera.is_current();
        if !std::mem::replace(&mut self.was_current, is_current) && is_current {
            self.rig.cut();
        }
        let space = (is_current && self.collision_enabled).then(|| Space::open(camera)).flatten();
        self.exceptions.retain(|node| node.get().is_some());
        let mut world = space.map(|space| {
            let probe = self.probe.get_or_insert_default();
            probe.enter(space, self.collision_mask, target.as_ref(), &self.exceptions)
        });
        self.rig.step(&frame, world.as_mut().map(|world| world as &mut dyn Obstacles))
    }
}

impl ShoulderChaseCamera {
    pub(super) fn update(mut this: Gd<Self>, delta: f32, pace: Pace) {
        let lock_point = Self::lock_point(&mut this);
        if !this.is_instance_valid() || !this.is_inside_tree() {
            return;
        }
        let mut camera: Gd<Camera3D> = this.clone().upcast();
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        let shot = state.step(&camera, lock_point, delta, pace);
        state.shot = shot;
        if pace != Pace::Preview && !is_in_editor() {
            state.fov.apply(&mut camera, shot.fov_scale, delta);
        }
        drop(bound);

        let transform = Affine3A { matrix3: Mat3A::from_quat(shot.rotation), translation: shot.position };
        // A game may have switched this off, and a parent scaled to zero would then be an error.
        camera.set_as_top_level(true);
        // Writing the same pose again would keep an idle editor redrawing.
        if transform.is_finite() && camera.get_transform().to_glam() != transform {
            camera.set_transform(transform.to_engine());
            if is_in_editor() {
                camera.update_gizmos();
            }
        }
        Self::emit_reset_events(this);
    }

    /// The middle of the target's own shapes or mesh, which nothing that it does can move. Failing those,
    /// of the bulk of its parts. Reading them may run scripts.
    fn lock_point(this: &mut Gd<Self>) -> Option<Vec3A> {
        let mut bound = this.bind_mut();
        let node = bound.state.lock_on_target.in_tree()?.clone();
        let (mut bounds, mut reader) = bound.state.lock_bounds.take().unwrap_or_default();
        drop(bound);
        reader.begin_update(&node);
        let [own, all] = &mut bounds;
        let bulk = own.bulk(&node, false, &mut reader).or_else(|| all.bulk(&node, true, &mut reader));
        let point = bulk.map_or_else(|| reader.poses.position_of(&node), |bulk| bulk.centre);
        if this.is_instance_valid() {
            this.bind_mut().state.lock_bounds = Some((bounds, reader));
        }
        point.length().is_finite().then_some(point)
    }

    /// A node that enters the tree during `_process` or later is drawn once before its first update.
    pub(super) fn place_for_first_picture(mut this: Gd<Self>) {
        let is_due = |state: &CameraState| state.auto_update && state.rig.is_cut_due();
        if !this.is_instance_valid() || !is_due(&this.bind().state) {
            return;
        }
        Self::update(this.clone(), 0.0, Pace::Script);
        if this.is_instance_valid() && this.is_inside_tree() {
            this.bind_mut().state.rig.cut();
            // The engine may have sent this frame's transforms to the renderer already.
            this.force_update_transform();
        }
    }

    pub(super) fn emit_reset_events(mut this: Gd<Self>) {
        while this.is_instance_valid()
            && let Some(event) = { this.bind_mut().state.rig.next_reset_event() }
        {
            match event {
                ResetEvent::Started { heading } => {
                    Self::queue_signal(&this, "reset_started", vec![heading.to_variant()])
                }
                ResetEvent::Finished => Self::queue_signal(&this, "reset_finished", Vec::new()),
            }
        }
        signals::drain();
    }

    pub(super) fn queue_signal(this: &Gd<Self>, signal: &'static str, arguments: Vec<Variant>) {
        let mut camera = NodeRef::to(this);
        signals::queue(move || _ = camera.get_mut().map(|camera| camera.emit_signal(signal, &arguments)));
    }
}
