//! The one capture of the mouse that cameras share, and the display's mouse mode.

use std::cell::RefCell;

use godot::classes::display_server::Feature;
use godot::classes::input::MouseMode;
use godot::classes::{DisplayServer, Engine, Input};
use godot::prelude::*;
use sightline_core::input::{MouseCapture, MouseRequest};

use crate::binding::{Clock, moves, postpone, run_postponed};

/// The camera whose capture it is, and what tells its successor after a respawn.
pub struct Holder {
    pub camera: InstanceId,
    /// The node that its player is under.
    pub home: Option<InstanceId>,
    /// The file of the scene that it was saved in, or else empty.
    pub scene: String,
}

#[derive(Default)]
struct Mouse {
    capture: MouseCapture,
    holder: Option<Holder>,
    mode_before: Option<MouseMode>,
    /// A display with no mouse, such as a headless one, forgets the mode at once.
    pretends_capture: bool,
    is_watched: bool,
    clock: Clock,
}

thread_local! {
    static MOUSE: RefCell<Mouse> = RefCell::default();
}

pub fn is_captured() -> bool {
    Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
        || MOUSE.with_borrow(|mouse| mouse.pretends_capture)
}

pub fn capture(holder: Holder) {
    let is_captured = is_captured();
    let request = MOUSE.with_borrow_mut(|mouse| {
        mouse.holder = Some(holder);
        mouse.capture.capture(is_captured)
    });
    // A change of mode has the window take in its waiting events and emit signals, so nothing may be bound.
    postpone(move || {
        carry_out(request);
        follow_display(0.0);
    });
}

/// Changes the capture if it is this camera's.
pub fn change(camera: InstanceId, act: impl FnOnce(&mut MouseCapture)) {
    MOUSE.with_borrow_mut(|mouse| {
        if mouse.holder.as_ref().is_some_and(|holder| holder.camera == camera) && mouse.capture.is_wanted() {
            act(&mut mouse.capture);
            postpone(|| follow_display(0.0));
        }
    });
}

/// The capture goes on, and is the other camera's to undo.
pub fn hand_over(camera: InstanceId, to: Holder) {
    MOUSE.with_borrow_mut(|mouse| {
        if let Some(holder) = mouse.holder.as_mut().filter(|holder| holder.camera == camera) {
            *holder = to;
        }
    });
}

/// For each frame of play. It brings back a capture that this camera, or the one that it replaces, had to suspend.
pub fn resume(claimant: impl FnOnce() -> Holder) {
    if !MOUSE.with_borrow(|mouse| mouse.capture.is_suspended()) {
        return;
    }
    let new = claimant();
    let is_heir = MOUSE.with_borrow_mut(|mouse| {
        let Some(old) = &mouse.holder else { return false };
        let is_heir = old.camera == new.camera
            || (old.home.is_some() && old.home == new.home)
            || (!old.scene.is_empty() && old.scene == new.scene);
        if !is_heir && !old.camera.lookup_validity() {
            mouse.capture.give_up();
        }
        is_heir
    });
    if is_heir {
        capture(new);
    }
}

/// Nothing may be bound.
fn follow_display(delta: f32) {
    let is_captured = is_captured();
    let request = MOUSE.with_borrow_mut(|mouse| {
        // A camera that another thread has freed was never told that it had left.
        if mouse.holder.as_ref().is_some_and(|holder| !holder.camera.lookup_validity()) {
            mouse.capture.suspend(false);
        }
        let request = mouse.capture.step(is_captured, delta);
        if !mouse.capture.is_idle() && !std::mem::replace(&mut mouse.is_watched, true) {
            moves::after_frame(watch);
        }
        request
    });
    carry_out(request);
}

/// In each frame, and so in a pause too, when no camera runs.
fn watch() {
    let tree = Engine::singleton().get_main_loop().and_then(|tree| tree.try_cast::<SceneTree>().ok());
    let delta = tree.and_then(|tree| tree.get_root()).map_or(0.0, |root| root.get_process_delta_time());
    follow_display(MOUSE.with_borrow_mut(|mouse| {
        mouse.is_watched = false;
        mouse.clock.real_time(delta as f32)
    }));
    run_postponed();
}

fn carry_out(request: Option<MouseRequest>) {
    let Some(request) = request else { return };
    let mut input = Input::singleton();
    let mode = MOUSE.with_borrow_mut(|mouse| {
        let captures = request == MouseRequest::Capture;
        mouse.pretends_capture = captures && !DisplayServer::singleton().has_feature(Feature::MOUSE);
        if captures {
            mouse.mode_before = Some(input.get_mouse_mode()).filter(|&mode| mode != MouseMode::CAPTURED);
            MouseMode::CAPTURED
        } else {
            mouse.mode_before.take().unwrap_or(MouseMode::VISIBLE)
        }
    });
    input.set_mouse_mode(mode);
}
