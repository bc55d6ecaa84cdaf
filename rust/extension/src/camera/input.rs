//! Hands input to the camera's controls, and carries out what they ask for.

use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::camera::{ControlEffect, Controls, InputContext, MouseLook, Rig};
use sightline_core::input::{Event, MouseCapture};

use super::class::ShoulderChaseCamera;
use super::target::followed_by;
use crate::binding::{Stored, is_in_editor};
use crate::input::mouse::{self, Holder};
use crate::input::{EngineEvent, InputReceiver};
use crate::world::actor_of;

impl InputReceiver for Gd<ShoulderChaseCamera> {
    fn observe(&self, input: &EngineEvent) {
        self.clone().bind_mut().pass_on(input, Controls::observe);
    }

    fn handle(&self, input: &EngineEvent) {
        if !input.is_consumed() && self.clone().bind_mut().listens() {
            self.clone().bind_mut().pass_on(input, Controls::handle);
            ShoulderChaseCamera::apply_control_effects(self.clone());
        }
    }
}

impl ShoulderChaseCamera {
    /// Applies what is held down, over `delta` seconds if any have passed. It may run scripts.
    pub(super) fn step_input(mut this: Gd<Self>, delta: Option<f32>) {
        let mut bound = this.bind_mut();
        if !bound.listens() {
            return bound.stop_listening(false);
        }
        let Self { state, diagnostics, .. } = &mut *bound;
        if let Some(delta) = delta {
            for (control, strength) in state.actions.poll(diagnostics) {
                state.controls.poll(control, strength, &mut state.rig);
            }
            state.controls.step(delta, &mut state.rig);
        }
        if bound.captures_mouse() && !bound.state.director.is_leaving_for_cutscene(&bound.state.rig) {
            mouse::resume(|| bound.as_mouse_holder());
        }
        let has_effects = !bound.state.controls.effects.is_empty();
        drop(bound);
        if has_effects {
            Self::apply_control_effects(this);
        }
    }

    /// Lets go of what is held, and of the mouse until play goes on.
    pub(super) fn stop_listening(&mut self, for_menu: bool) {
        self.state.controls.release_all(&mut self.state.rig);
        mouse::change(self.base().instance_id(), |capture| capture.suspend(for_menu));
    }

    fn captures_mouse(&self) -> bool {
        self.state.controls.enabled && self.state.controls.mouse_look == MouseLook::Capture
    }

    fn as_mouse_holder(&self) -> Holder {
        let camera = self.to_gd().upcast();
        let player = followed_by(&camera, &self.state.target).map(|target| actor_of(&target.upcast()));
        Holder {
            camera: camera.instance_id(),
            home: player.and_then(|player| player.get_parent()).map(|home| home.instance_id()),
            scene: camera
                .get_owner()
                .map(|owner| owner.get_scene_file_path().to_string())
                .unwrap_or_default(),
        }
    }

    /// A capture goes on under another chase camera, with no glimpse of the pointer between.
    pub(super) fn hand_mouse_to(&self, other: &Gd<Camera3D>) {
        if let Some(other) =
            other.clone().try_cast::<Self>().ok().filter(|other| other.bind().captures_mouse())
        {
            mouse::hand_over(self.base().instance_id(), other.bind().as_mouse_holder());
        }
    }

    /// Whether it takes input now. If so, its controls are told what that may do.
    fn listens(&mut self) -> bool {
        let (camera, state) = (self.to_gd().upcast::<Camera3D>(), &mut self.state);
        if !(state.controls.enabled && camera.is_inside_tree() && camera.can_process()) || is_in_editor() {
            return false;
        }
        let room = state.room(&camera);
        (state.controls.is_locked_on, state.controls.is_view_hidden) = (state.is_locked_on(), room.is_some());
        state.director.has_picture(&camera, room.as_ref())
    }

    fn pass_on(&mut self, input: &EngineEvent, take: fn(&mut Controls, &Event, InputContext, &mut Rig)) {
        let state = &mut self.state;
        let context = InputContext {
            bindings: &state.actions.bindings_of(input),
            rebound: &Vec::from_iter(state.actions.named().map(|named| named.0)),
            is_mouse_captured: mouse::is_captured(),
        };
        take(&mut state.controls, &input.event, context, &mut state.rig);
    }

    fn apply_control_effects(mut this: Gd<Self>) {
        let effects = std::mem::take(&mut this.bind_mut().state.controls.effects);
        for effect in effects {
            match effect {
                _ if !this.is_instance_valid() => return,
                ControlEffect::Reset => Self::start_reset(this.clone()),
                ControlEffect::Recenter => this.bind_mut().start_recentering(),
                ControlEffect::SwapShoulder => {
                    let other = this.bind().state.rig.intent.shoulder.swapped();
                    Self::set_shoulder(this.clone(), other.read());
                }
                ControlEffect::CaptureMouse => mouse::capture(this.bind().as_mouse_holder()),
                ControlEffect::FreeMouse => mouse::change(this.instance_id(), MouseCapture::free),
            }
        }
    }
}
