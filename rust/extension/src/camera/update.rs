//! One update of the camera: read, step, write, emit.

use glam::{Affine3A, Mat3A, Vec2, Vec3A};
use godot::classes::{Camera3D, Engine};
use godot::prelude::*;
use sightline_core::camera::{CameraFrame, FOV_RANGE, LockTarget, Obstacles, Shot};

use super::class::ShoulderChaseCamera;

use super::director::Handoff;
use super::mark::Mark;
use super::state::CameraState;
use super::target::{followed_by, sighting_of};
use crate::binding::{NodeRef, ToEngine, ToGlam, is_in_editor, moves, run_postponed, signals};
use crate::world::{carriers_of, lens_of, note_current, update_skeletons};

/// How far ahead the point that aiming keeps is looked for, in metres.
const AIM_REACH: f32 = 1000.0;
/// With time stopped, a step is the real time since the last, which has gone on through any pause.
const LONGEST_STOPPED_STEP: f32 = 0.1;

/// Who asks for an update.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// The engine, once in each frame.
    Frame,
    /// A script, whose steps need have nothing to do with frames or ticks.
    Script,
    /// The same, for the first picture of a blend.
    BlendStart,
    /// Takes the pose and changes nothing else.
    Preview,
}

impl CameraState {
    fn read(
        &mut self,
        camera: &Gd<Camera3D>,
        target: Option<&Gd<Node3D>>,
        delta: f32,
        pace: Pace,
    ) -> CameraFrame {
        let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
        let tracked = self.tracker.read(
            target.map(sighting_of),
            &mut self.rig,
            delta,
            (pace == Pace::Frame).then_some(fraction),
        );
        self.former_targets.note(target, self.rig.is_changing_target());
        let to_pivot = self.rig.intent.up * self.rig.config.pivot_height;
        let has_jumped = self.rig.is_jump_due(tracked.target);
        self.occupancy.refresh(target, to_pivot, has_jumped);
        self.profiles.refresh(&mut self.rig.profiles, &self.occupancy);
        let own = self.own_camera(camera);
        if pace != Pace::Preview && !is_in_editor() {
            let has_picture = self.director.before_step(own, self.room(camera), has_jumped, &mut self.rig);
            if has_picture {
                note_current(camera);
            }
            let is_shown = self.is_watched() || has_picture;
            if !std::mem::replace(&mut self.was_shown, is_shown) && is_shown {
                self.rig.cut();
            }
        }
        let (lens, fov) = (lens_of(camera), self.fov.base(camera));
        // This update may widen the view, so the probe allows for the widest that it could get.
        let widest = self.rig.widest_fov(fov);
        let radius = lens.with_fov(widest.min(FOV_RANGE.1).to_radians()).near_plane_radius()
            + camera.get_h_offset().hypot(camera.get_v_offset());
        CameraFrame {
            facing: self.facing(camera),
            other_camera: self.director.read_other(own),

            fov,
            // In whole centimetres, so that a changing field of view does not make a new probe each frame.
            near_plane_radius: if radius < 1e3 { (radius * 100.0).ceil() / 100.0 } else { 0.0 },
            half_picture: lens
                .half_picture(self.rig.intent.distance)
                .max(Vec2::splat(0.01))
                .min(Vec2::splat(100.0)),
            ..tracked
        }
    }

    /// `given` has the times, and the points that had to be read with the camera unbound.
    fn step(
        &mut self,
        camera: &Gd<Camera3D>,
        target: Option<Gd<Node3D>>,
        given: CameraFrame,
        pace: Pace,
    ) -> Shot {
        let CameraFrame { delta, real_delta, is_paused, lock, assist_point, .. } = given;
        if !self.has_started
            && self.start_recentered
            && !is_in_editor()
            && let Some(facing) = self.facing_axes(camera)
        {
            self.rig.intent.yaw = self.rig.yaw_behind(facing);
        }
        self.has_started |= delta > 0.0;
        let mut frame = CameraFrame {
            real_delta,
            is_paused,
            lock,
            assist_point,
            ..self.read(camera, target.as_ref(), delta, pace)
        };
        if pace == Pace::Preview || is_in_editor() {
            return self.preview.shot(camera, &self.rig, &frame);
        }

        self.reset_holds.retain(|(picker, _)| picker.lookup_validity());
        self.rig.hold_resets(self.reset_holds.iter().map(|held| held.1).max().unwrap_or_default());
        if self.rig.needs_aim_point() {
            frame.aim_point = Some(self.cast_aim_ray(camera, AIM_REACH, true).1);
        }
        if let Some(target) = target.as_ref().filter(|_| self.was_shown) {
            self.obstacles.read_motion(target, self.rig.intent.up, &mut frame);
        }
        (self.near_plane_radius, self.locked_point) = (frame.near_plane_radius, lock.map(|lock| lock.point));
        let mut world = self
            .was_shown
            .then(|| self.obstacles.enter(camera, target.as_ref(), &self.former_targets.actors))
            .flatten();
        self.rig.step(&frame, world.as_mut().map(|world| world as &mut dyn Obstacles))
    }

    /// The shot, if the other camera of a blend or else the target has moved since the update.
    fn late_shot(
        &mut self,
        camera: &Gd<Camera3D>,
        target: Option<&Gd<Node3D>>,
        moved: Option<Vec3A>,
    ) -> Option<Shot> {
        if let Some(other) = self.director.read_other(self.own_camera(camera)) {
            self.rig.follow_other_camera(other, self.fov.base(camera));
            return Some(*self.rig.shot());
        }
        let moved = moved?;
        let mut world = self.obstacles.enter(camera, target, &self.former_targets.actors);
        let world = world.as_mut().map(|world| world as &mut dyn Obstacles);
        Some(self.rig.shot_after_late_move(moved, self.near_plane_radius, world))
    }
}

impl ShoulderChaseCamera {
    /// Takes what input is held and, given a `delta`, updates.
    pub(super) fn run(mut this: Gd<Self>, delta: Option<f32>, pace: Pace) {
        let real_delta = delta.and_then(|delta| {
            let state = &mut this.bind_mut().state;
            let real = state.ignore_time_scale.then(|| state.clock.real_time(delta))?;
            Some(if delta > 0.0 { real } else { real.min(LONGEST_STOPPED_STEP) })
        });
        Self::step_input(this.clone(), real_delta.or(delta));
        if let Some(delta) = delta.filter(|_| this.is_instance_valid()) {
            Self::update_by(this, CameraFrame { delta, real_delta, ..CameraFrame::default() }, pace);
        }
    }

    /// For each frame of a pause, in which the camera gets no callback. It eases to what a menu changes.
    pub(super) fn follow_menu(camera: NodeRef<Self>) {
        moves::after_frame(move || {
            let Some(mut this) = camera.in_tree().filter(|this| !this.can_process()).cloned() else { return };
            let delta = this.get_process_delta_time() as f32;
            let mut bound = this.bind_mut();
            let state = &mut bound.state;
            let is_due = state.showing_changes_for > 0.0 && state.auto_update && !state.rig.is_blending();
            let real_delta = is_due.then(|| state.clock.real_time(delta).min(LONGEST_STOPPED_STEP));
            state.showing_changes_for -= real_delta.unwrap_or_default();
            drop(bound);
            if is_due {
                Self::update_by(
                    this,
                    CameraFrame { real_delta, is_paused: true, ..CameraFrame::default() },
                    Pace::Script,
                );
                run_postponed();
            }
            Self::follow_menu(camera);
        });
    }

    /// An update in which no time passes.
    pub(super) fn update(this: Gd<Self>, pace: Pace) {
        Self::update_by(this, CameraFrame::default(), pace);
    }

    fn update_by(mut this: Gd<Self>, times: CameraFrame, pace: Pace) {
        // Binding is dear, and most frames have neither.
        let (is_set, target) = {
            let state = &this.bind().state;
            let is_set = [&state.lock_on, &state.aim_assist].map(|mark| mark.node.get().is_some());
            (is_set, followed_by(&this.clone().upcast(), &state.target))
        };
        let target = NodeRef::from(target);
        if let Some(target) = target.get().filter(|_| pace != Pace::Preview) {
            update_skeletons(&carriers_of(target));
        }
        let lock = is_set[0].then(|| Self::point_of(&mut this, |state| &mut state.lock_on)).flatten();
        let assist_point = is_set[1]
            .then(|| Self::point_of(&mut this, |state| &mut state.aim_assist))
            .flatten()
            .map(|mark| mark.point);
        if !this.is_instance_valid() || !this.is_inside_tree() {
            return;
        }
        let mut camera: Gd<Camera3D> = this.clone().upcast();
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        let shot =
            state.step(&camera, target.in_tree().cloned(), CameraFrame { lock, assist_point, ..times }, pace);
        state.shot = shot;
        state.alarm.note(&shot);
        if pace != Pace::Preview && !is_in_editor() {
            state.fov.apply(&mut camera, shot.fov_scale, times.real_delta.unwrap_or(times.delta));
        }
        let is_blending = state.rig.is_blending() && pace != Pace::Preview;
        drop(bound);

        show(camera, &shot);
        if is_blending && this.is_instance_valid() {
            Self::hand_off(this.clone(), pace == Pace::BlendStart);
        }
        Self::emit_reset_events(this);
    }

    /// Makes the right camera current after a step of a blend, and emits `blend_finished` if that was its last. The
    /// signal of one that took no time `is_deferred`, so that a script can wait for it after the call.
    fn hand_off(mut this: Gd<Self>, is_deferred: bool) {
        let camera = this.clone().upcast();
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        let Handoff { make_current, has_blend_ended, has_left } =
            state.director.after_step(&camera, &mut state.rig);
        if let Some(successor) = make_current.as_ref().filter(|_| has_left) {
            bound.hand_mouse_to(successor);
            bound.stop_listening(false);
        }
        drop(bound);
        let queue =
            |this: &Gd<Self>| signals::queue_on(this, |camera| camera.signals().blend_finished().emit());
        if has_blend_ended && is_deferred {
            this.run_deferred_gd(move |this| {
                queue(&this);
                signals::drain();
            });
        } else if has_blend_ended {
            queue(&this);
        }
        if let Some(mut camera) = make_current {
            camera.make_current();
        }
        // Handlers find the mouse as the blend has left it.
        run_postponed();
    }

    /// For the moment before drawing. Tweens and timers run after the update, and may have moved the target or a
    /// blend's other camera, or made this one current.
    pub(super) fn catch_late_changes(mut this: Gd<Self>) {
        let mut camera: Gd<Camera3D> = this.clone().upcast();
        let (can_process, is_current) = (this.can_process(), this.is_current());
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        state.fov.zoom_late_value(&mut camera, state.shot.fov_scale);
        if !state.auto_update {
            return;
        }
        let target = followed_by(&camera, &state.target).filter(|_| can_process && is_current);
        let sighting = target.as_ref().map(sighting_of);
        let moved = sighting.and_then(|sighting| state.tracker.moved_since(&sighting));
        let has_jumped = moved.is_some_and(|moved| state.rig.config.is_teleport(moved.length()));
        if has_jumped || (is_current && !state.was_shown) || state.director.has_lost_room() {
            drop(bound);
            Self::update(this.clone(), Pace::Script);
        } else {
            // The engine draws an interpolated target where it was as the frame began.
            let moved = moved.filter(|_| sighting.is_some_and(|sighting| !sighting.is_interpolated));
            let Some(shot) = can_process.then(|| state.late_shot(&camera, target.as_ref(), moved)).flatten()
            else {
                return;
            };
            state.shot = shot;
            state.alarm.note(&shot);
            state.fov.apply(&mut camera, shot.fov_scale, 0.0);
            drop(bound);
            show(camera, &shot);
        }
        if this.is_instance_valid() && this.is_inside_tree() {
            this.force_update_transform();
        }
    }

    /// Reading it may run scripts.
    fn point_of(this: &mut Gd<Self>, mark: fn(&mut CameraState) -> &mut Mark) -> Option<LockTarget> {
        let mut bound = this.is_instance_valid().then(|| this.bind_mut())?;
        let node = mark(&mut bound.state).node.in_tree()?.clone();
        let mut body = mark(&mut bound.state).body.take().unwrap_or_default();
        drop(bound);
        update_skeletons(&carriers_of(&node));
        let point = node.is_instance_valid().then(|| body.read(&node)).flatten();
        if this.is_instance_valid() {
            mark(&mut this.bind_mut().state).body = Some(body);
        }
        point
    }

    /// A node that enters the tree during `_process` or later is drawn once before its first update.
    pub(super) fn place_for_first_picture(mut this: Gd<Self>) {
        let is_due = |state: &CameraState| state.auto_update && state.rig.is_cut_due();
        if !this.is_instance_valid() || !is_due(&this.bind().state) {
            return;
        }
        Self::update(this.clone(), Pace::Script);
        if this.is_instance_valid() && this.is_inside_tree() {
            this.bind_mut().state.rig.cut();
            // The engine may have sent this frame's transforms to the renderer already.
            this.force_update_transform();
        }
    }
}

/// Moving a node may run scripts.
pub(super) fn show(mut camera: Gd<Camera3D>, shot: &Shot) {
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
}
