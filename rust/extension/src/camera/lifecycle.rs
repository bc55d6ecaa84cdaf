//! The camera's life in the tree.

use std::rc::Rc;

use glam::Vec2;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::NodeNotification;
use godot::classes::{Camera3D, ICamera3D, Input, InputEvent, RenderingServer};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::class::{ShoulderChaseCamera, ShoulderChaseCameraProperty as Property};
use super::controls::MouseLook;
use super::inspector;
use super::state::CameraState;
use super::target::{followed_by, sighting_of};
use super::update::Pace;
use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{
    Assigned, Connection, Finder, is_in_editor, node_finder, read, refresh_inspector, run_postponed, signals,
};
use crate::input::relay::{self, Route};
use crate::world::{ChaseCamera, Space, Viewer, register_chase_camera};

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
        match property {
            Property::Yaw => state.rig.note_angle_set(Vec2::X),
            Property::Pitch => state.rig.note_angle_set(Vec2::Y),
            Property::AimAssistTarget if differs => state.rig.change_assist_target(),
            Property::Distance => state.rig.finish_zoom(),
            Property::MouseLook if state.controls.mouse_look != MouseLook::Capture => {
                state.listener.pointer.release()
            }
            Property::InputEnabled if !state.controls.enabled => state.stop_listening(),
            Property::JoypadDevice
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
                if differs =>
            {
                state.drop_held_input()
            }
            _ => {}
        }
    }

    fn assigned(this: Gd<Self>, property: Property) {
        refresh_inspector(this.clone().upcast(), inspector::HIDES_OTHERS.contains(&property));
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

impl Lifecycle for Gd<ShoulderChaseCamera> {
    fn needs(&self) -> Needs {
        let is_playing = !is_in_editor();
        Needs { frames: true, ticks: is_playing, input: is_playing, ..Needs::default() }
    }

    fn entered(&self, is_back: bool) {
        register_chase_camera(self.instance_id(), Some(Rc::new(self.clone())));
        let connections = if is_in_editor() { Vec::new() } else { connections(self) };
        let mut this = self.clone();
        let state = &mut this.bind_mut().state;
        state.connections = connections;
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
        let mut this = self.clone();
        let state = &mut this.bind_mut().state;
        state.connections.clear();
        relay::close(&mut state.listener.relay);
        state.fov.apply(&mut self.clone().upcast(), 1.0, 0.0);
    }

    fn left(&self) {
        self.clone().bind_mut().state.stop_listening();
    }

    /// Scripts find it in place in their `_ready`. They may move the target there, so the first
    /// frame is a cut too.
    fn readied(&self) {
        if self.bind().state.was_moved {
            return;
        }
        if !is_in_editor() {
            self.clone().run_deferred_gd(ShoulderChaseCamera::place_for_first_picture);
        }
        ShoulderChaseCamera::update(self.clone(), Pace::Preview);
    }

    fn frame(&self, delta: f32) {
        if is_in_editor() {
            return ShoulderChaseCamera::update(self.clone(), Pace::Preview);
        }
        if self.bind().state.listener.relay.get().is_none() {
            let keep = |relay| self.clone().bind_mut().state.listener.relay = relay;
            relay::open(&self.clone().upcast(), hear_from_relay, keep);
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

    fn input(&self, event: &Gd<InputEvent>) {
        self.clone().bind_mut().state.listener.was_delivered = true;
        ShoulderChaseCamera::hear(self.clone(), event);
    }

    fn notified(&self, what: NodeNotification) {
        match what {
            NodeNotification::PAUSED | NodeNotification::DISABLED => {
                let mut this = self.clone();
                let state = &mut this.bind_mut().state;
                state.stop_listening();
                state.rig.note_pause();
            }
            NodeNotification::APPLICATION_FOCUS_OUT => self.clone().bind_mut().state.drop_held_input(),
            _ => {}
        }
    }
}

impl ChaseCamera for Gd<ShoulderChaseCamera> {
    fn viewer(&self) -> Viewer {
        let state = &self.bind().state;
        let target = followed_by(&self.clone().upcast(), &state.target);
        Viewer { pivot: state.shot.head, up: state.shot.up, target }
    }

    fn catch_late_changes(&self) {
        ShoulderChaseCamera::catch_late_changes(self.clone());
    }

    fn watch(&self) {
        self.clone().bind_mut().state.watch();
    }
}

fn hear_from_relay(camera: Gd<Node>, event: &Gd<InputEvent>, route: Route) {
    let Ok(mut camera) = camera.try_cast::<ShoulderChaseCamera>() else { return };
    let mut bound = camera.bind_mut();
    let listener = &mut bound.state.listener;
    let was_missed =
        !std::mem::take(&mut listener.was_delivered) && route.needs_relay(listener.pointer.is_captured());
    drop(bound);
    if was_missed {
        ShoulderChaseCamera::hear(camera, event);
        run_postponed();
    }
}

/// All of these end when the camera leaves the tree.
fn connections(this: &Gd<ShoulderChaseCamera>) -> Vec<Connection> {
    fn with_state(
        this: &Gd<ShoulderChaseCamera>,
        act: fn(&mut CameraState, &Gd<Camera3D>, &[&Variant]),
    ) -> impl FnMut(&[&Variant]) + use<> {
        let (mut this, camera) = (this.clone(), this.clone().upcast());
        move |arguments| {
            // An earlier handler of the same emission may have freed it.
            if this.is_instance_valid() {
                act(&mut this.bind_mut().state, &camera, arguments);
                run_postponed();
            }
        }
    }
    let begin_frame = with_state(this, |state, camera, _| {
        state.tracker.begin_frame(followed_by(camera, &state.target).as_ref().map(sighting_of))
    });
    let pad_changed = with_state(this, |state, _, arguments| {
        if let Some(Ok(pad)) = arguments.first().map(|pad| pad.try_to()) {
            state.drop_pad(pad);
        }
    });
    let observe = with_state(this, |state, _, arguments| {
        state.listener.was_delivered = false;
        if let Some(Ok(event)) = arguments.first().map(|event| event.try_to()) {
            state.observe_event(&event);
        }
    });
    let camera = this.clone();
    let before_draw = move |_: &[&Variant]| {
        if camera.is_instance_valid() {
            camera.catch_late_changes();
            run_postponed();
        }
    };
    let mut connections = vec![
        Connection::new(&RenderingServer::singleton(), "frame_pre_draw", before_draw),
        Connection::new(&this.get_tree(), "process_frame", begin_frame),
        Connection::new(&Input::singleton(), "joy_connection_changed", pad_changed),
    ];
    connections.extend(this.get_window().map(|window| Connection::new(&window, "window_input", observe)));
    connections
}
