//! The camera's life in the tree.

use std::rc::Rc;

use glam::Vec2;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::NodeNotification;
use godot::classes::{Camera3D, ICamera3D, RenderingServer};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use sightline_core::camera::{MouseLook, ResetHold};
use sightline_core::input::MouseCapture;

use super::class::{ShoulderChaseCamera, ShoulderChaseCameraProperty as Property};

use super::inspector;
use super::state::CameraState;
use super::target::{followed_by, sighting_of};
use super::update::Pace;
use crate::binding::driver::{InputCallbacks, Lifecycle, Needs, attach_driver};
use crate::binding::{
    Assigned, Connection, Finder, NodeRef, is_in_editor, node_finder, read, refresh_inspector, run_postponed,
    signals,
};
use crate::input::{InputSource, mouse};
use crate::materials::dissolve;
use crate::world::{ChaseCamera, PlayState, Player, Space, note_current, register_chase_camera};

/// After a game's own `_process`, and before the picker and the layer.
const PROCESS_PRIORITY: i32 = 1000;

#[godot_api]
impl ICamera3D for ShoulderChaseCamera {
    fn init(base: Base<Camera3D>) -> Self {
        let mut camera = base.to_init_gd();
        camera.set_process_priority(PROCESS_PRIORITY);
        camera.set_as_top_level(true);
        // It moves in every frame, after a pose that is interpolated already.
        camera.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        attach_driver::<Self>(camera.upcast());
        Self::with_state(base, CameraState::default())
    }

    #[func(gd_self)]
    fn on_validate_property(this: Gd<Self>, property: &mut PropertyInfo) {
        read(&this, |camera| inspector::validate(&camera.state, property));
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        inspector::warnings(&self.state, &self.to_gd().upcast())
    }
}

impl Assigned for ShoulderChaseCamera {
    fn adjust(&mut self, property: Property, differs: bool) {
        let state = &mut self.state;
        if differs {
            state.note_change();
        }
        match property {
            Property::Yaw => state.rig.note_angle_set(Vec2::X),
            Property::Pitch => state.rig.note_angle_set(Vec2::Y),
            Property::AimAssistTarget if differs => state.rig.change_assist_target(),
            Property::AimToggle if differs && !state.controls.aim_toggle => {
                state.controls.release_aim(&mut state.rig)
            }
            Property::Distance => state.rig.finish_zoom(),
            Property::InputEnabled
            | Property::JoypadDevice
            | Property::DragButton
            | Property::LookLeftAction
            | Property::LookRightAction
            | Property::LookUpAction
            | Property::LookDownAction
            | Property::ZoomInAction
            | Property::ZoomOutAction
            | Property::SwapShoulderAction
            | Property::AimAction
            | Property::ResetAction
            | Property::RecenterAction
                if differs =>
            {
                state.controls.release_all(&mut state.rig)
            }
            _ => {}
        }
    }

    fn assigned(this: Gd<Self>, property: Property) {
        refresh_inspector(this.clone().upcast(), inspector::HIDES_OTHERS.contains(&property));
        if property == Property::MouseLook && this.bind().state.controls.mouse_look != MouseLook::Capture {
            mouse::change(this.instance_id(), MouseCapture::give_up);
        }
        if property == Property::InputEnabled && !this.bind().state.controls.enabled {
            mouse::change(this.instance_id(), |capture| capture.suspend(true));
        }
        if property == Property::FixedCamera && this.is_inside_tree() && !is_in_editor() {
            this.clone().bind_mut().steer_by_fixed_camera();
        }
        if property == Property::Shoulder {
            let shoulder = this.bind().get_shoulder();
            signals::queue_on(&this, move |camera| camera.signals().shoulder_changed().emit(shoulder));
            signals::drain();
        }
    }

    fn finder(&self) -> Option<Finder<Self>> {
        node_finder(self.to_gd())
    }
}

impl ShoulderChaseCamera {
    /// The picture follows at the next update. Movement may be asked for before that.
    fn steer_by_fixed_camera(&mut self) {
        let (camera, Self { state, diagnostics, .. }) = (self.to_gd().upcast::<Camera3D>(), self);
        if state
            .director
            .fixed_camera
            .get()
            .is_some_and(|fixed| *fixed == camera || camera.is_ancestor_of(fixed))
        {
            diagnostics.error(
                "fixed_camera",
                "it is this camera, or is under it and so moves with it. It is ignored.",
            );
        }
        let pose = state.room(&camera).and_then(|room| state.own_camera(&camera).pose_like(&room));
        state.rig.set_fixed_view(pose.map(|pose| pose.rotation));
    }
}

impl Lifecycle for Gd<ShoulderChaseCamera> {
    fn needs(&self) -> Needs {
        let is_playing = !is_in_editor();
        Needs { frames: true, ticks: is_playing, input: is_playing, ..Needs::default() }
    }

    fn entered(&self, is_back: bool) {
        register_chase_camera(self.instance_id(), Some(Rc::new(self.clone())));
        let connections = if is_in_editor() { Vec::new() } else { connections(self) };
        let mut this = self.clone();
        this.bind_mut().start_dissolving();
        let state = &mut this.bind_mut().state;
        state.connections = connections;
        state.input = (!is_in_editor()).then(|| InputSource::open(self));
        let viewport = self.get_viewport().map(|viewport| viewport.instance_id());
        state.was_moved = std::mem::replace(&mut state.last_viewport, viewport) == viewport && is_back;
        state.was_moved &= !state.rig.is_cut_due();
        if state.was_moved {
            state.fov.apply(&mut self.clone().upcast(), state.shot.fov_scale, 0.0);
        } else {
            state.fov.recover(&mut self.clone().upcast());
            state.rig.cut();
        }
    }

    fn exited(&self) {
        register_chase_camera(self.instance_id(), None);
        dissolve::leave(self.instance_id());
        let mut this = self.clone();
        let state = &mut this.bind_mut().state;
        state.connections.clear();
        (state.input, state.obstacles.roster) = (None, None);
        state.fov.apply(&mut self.clone().upcast(), 1.0, 0.0);
    }

    fn left(&self) {
        self.clone().bind_mut().stop_listening(false);
    }

    /// Scripts find it in place in their `_ready`. They may move the target there, so the first
    /// frame is a cut too.
    fn readied(&self) {
        if self.bind().state.was_moved {
            return;
        }
        if !is_in_editor() {
            if self.is_current() {
                note_current(&self.clone().upcast());
            }
            self.clone().run_deferred_gd(ShoulderChaseCamera::place_for_first_picture);
        }
        ShoulderChaseCamera::update(self.clone(), Pace::Preview);
    }

    fn frame(&self, delta: f32) {
        if is_in_editor() {
            return ShoulderChaseCamera::update(self.clone(), Pace::Preview);
        }
        let input = self.bind().state.input.clone();
        if let Some(input) = input {
            input.keep_open();
        }
        if self.is_instance_valid() {
            let is_automatic = self.bind().state.auto_update;
            ShoulderChaseCamera::run(self.clone(), is_automatic.then_some(delta), Pace::Frame);
        }
    }

    fn tick(&self, delta: f32) {
        Space::keep_open(self);
        let mut this = self.clone();
        let state = &mut this.bind_mut().state;
        state.tracker.clock.tick(delta);
        state.rig.note_physics_tick();
    }

    fn input(&self) -> Option<Rc<dyn InputCallbacks>> {
        Some(self.bind().state.input.clone()?)
    }

    fn notified(&self, what: NodeNotification) {
        if matches!(what, NodeNotification::PAUSED | NodeNotification::DISABLED) {
            let mut this = self.clone();
            this.bind_mut().stop_listening(true);
            this.bind_mut().state.rig.note_pause();
            this.bind_mut().state.showing_changes_for = 0.0;
            if what == NodeNotification::PAUSED {
                ShoulderChaseCamera::follow_menu(NodeRef::to(self));
            }
        }
    }
}

impl ChaseCamera for Gd<ShoulderChaseCamera> {
    fn player(&self) -> Player {
        let (camera, state) = (self.clone().upcast(), &self.bind().state);
        let (target, room) = (followed_by(&camera, &state.target), state.room(&camera));
        let play = state.director.play_state(&camera, room.as_ref(), &state.rig);
        // A cutscene may move a player that it has disabled, and their camera with them.
        let is_left_behind = play == PlayState::Away && !camera.can_process();
        let moved = target
            .as_ref()
            .filter(|_| is_left_behind)
            .and_then(|target| state.tracker.moved_since(&sighting_of(target)));
        Player {
            camera,
            target,
            head: state.shot.head + moved.unwrap_or_default(),
            up: if play == PlayState::Playing || state.director.is_blending(&state.rig) {
                state.shot.up
            } else {
                state.rig.own_up()
            },
            walked: state.rig.walked(),
            state: play,
            is_in_cutscene: play == PlayState::Away && state.director.has_blended_away,
            has_fixed_camera: room.is_some(),
        }
    }

    fn hold_resets(&self, picker: InstanceId, hold: ResetHold) {
        let mut this = self.clone();
        let holds = &mut this.bind_mut().state.reset_holds;
        holds.retain(|held| held.0 != picker);
        holds.extend((hold != ResetHold::None).then_some((picker, hold)));
    }

    fn follow_lock(&self, target: Option<Gd<Node3D>>, before: Option<InstanceId>) {
        let mut this = self.clone();
        let locked = &mut this.bind_mut().state.lock_on.node;
        if target.is_some() || locked.id() == before {
            *locked = target.into();
        }
    }

    fn catch_late_changes(&self) {
        ShoulderChaseCamera::catch_late_changes(self.clone());
    }

    fn watch(&self) {
        self.clone().bind_mut().state.watch();
    }
}

/// All of these end when the camera leaves the tree.
fn connections(this: &Gd<ShoulderChaseCamera>) -> Vec<Connection> {
    let (mut own, camera) = (this.clone(), this.clone().upcast());
    let begin_frame = move |_: &[&Variant]| {
        // An earlier handler of the same emission may have freed it.
        if own.is_instance_valid() {
            let state = &mut own.bind_mut().state;
            state.tracker.begin_frame(followed_by(&camera, &state.target).as_ref().map(sighting_of));
        }
    };
    let (camera, alarm) = (this.clone(), this.bind().state.alarm.clone());
    let before_draw = move |_: &[&Variant]| {
        if camera.is_instance_valid() {
            camera.catch_late_changes();
            run_postponed();
        }
        if alarm.rings() && camera.is_instance_valid() && camera.is_inside_tree() {
            ShoulderChaseCamera::request_dissolving(camera.clone());
        }
    };
    vec![
        Connection::new(&RenderingServer::singleton(), "frame_pre_draw", before_draw),
        Connection::new(&this.get_tree(), "process_frame", begin_frame),
    ]
}
