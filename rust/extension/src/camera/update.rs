//! One update of the camera: read, step, write, emit.

use glam::{Affine3A, Mat3A, Vec2, Vec3A};
use godot::classes::{Camera3D, Engine, InputEvent};
use godot::prelude::*;
use sightline_core::camera::{FOV_RANGE, Frame, Obstacles, ResetEvent, ResetMode, Shot};

use super::class::ShoulderChaseCamera;
use super::controls::Control;
use super::state::CameraState;
use super::target::{followed_by, sighting_of};
use crate::binding::{ToEngine, ToGlam, is_in_editor, signals};
use crate::world::{Space, lens_of};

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
    fn read(&mut self, camera: &Gd<Camera3D>, target: Option<&Gd<Node3D>>, delta: f32, pace: Pace) -> Frame {
        let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
        let tracked = self.tracker.read(
            target.map(sighting_of),
            &mut self.rig,
            delta,
            (pace == Pace::Frame).then_some(fraction),
        );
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
    /// Takes what input is held and, given a `delta`, updates.
    pub(super) fn run(mut this: Gd<Self>, delta: Option<f32>, pace: Pace) {
        let is_listening = Self::is_listening(&this);
        let mut bound = this.bind_mut();
        let Self { state, diagnostics, .. } = &mut *bound;
        state.listener.pointer.notice_loss();
        match delta {
            _ if !is_listening => state.stop_listening(),
            Some(delta) => state.take_held_input(delta, diagnostics),
            None => {}
        }
        drop(bound);
        Self::act_on_presses(this.clone());
        if let Some(delta) = delta.filter(|_| this.is_instance_valid()) {
            Self::update(this, delta, pace);
        }
    }

    pub(super) fn hear(mut this: Gd<Self>, event: &Gd<InputEvent>) {
        if Self::is_listening(&this) {
            this.bind_mut().state.take_event(event);
            Self::act_on_presses(this);
        }
    }

    fn is_listening(this: &Gd<Self>) -> bool {
        this.is_inside_tree()
            && this.is_current()
            && this.can_process()
            && this.bind().state.controls.enabled
            && !is_in_editor()
    }

    fn act_on_presses(mut this: Gd<Self>) {
        while this.is_instance_valid() {
            let pressed = this.bind_mut().state.listener.pending.pop();
            match pressed {
                Some(Control::Reset) => Self::reset_now(this.clone()),
                Some(_) => Self::swap_shoulder(this.clone()),
                None => return,
            }
        }
    }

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
            signals::queue_on(&this, move |camera| match event {
                ResetEvent::Started { heading } => camera.signals().reset_started().emit(f64::from(heading)),
                ResetEvent::Finished => camera.signals().reset_finished().emit(),
            });
        }
        signals::drain();
    }
}
