use godot::classes::display_server::Feature;
use godot::classes::input::MouseMode;
use godot::classes::{DisplayServer, Input};
use godot::prelude::*;

use crate::binding::{on_main_thread, post, postpone};

/// A capture of the mouse. One that the game made is never undone.
#[derive(Default)]
pub struct Pointer {
    /// The mode to go back to, while the capture is this camera's.
    mode_before: Option<MouseMode>,
}

impl Pointer {
    /// A display with no mouse, such as a headless one, forgets the mode at once.
    pub fn is_captured(&self) -> bool {
        Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
            || (self.mode_before.is_some() && !DisplayServer::singleton().has_feature(Feature::MOUSE))
    }

    pub fn capture(&mut self) {
        if !self.is_captured() {
            self.mode_before = Some(Input::singleton().get_mouse_mode());
            set_mode_later(|| Input::singleton().set_mouse_mode(MouseMode::CAPTURED));
        }
    }

    pub fn is_ours(&self) -> bool {
        self.mode_before.is_some() && self.is_captured()
    }

    /// The capture goes on, and is the other's to undo.
    pub fn hand_to(&mut self, other: &mut Self) {
        other.mode_before = self.mode_before.take().or(other.mode_before);
    }

    /// From any thread.
    pub fn release(&mut self) {
        if let Some(mode) = self.mode_before.take() {
            set_mode_later(move || give_back(mode));
        }
    }

    /// Once the game has freed the pointer, any later capture is the game's.
    pub fn notice_loss(&mut self) {
        if self.mode_before.is_some() && !self.is_captured() {
            self.mode_before = None;
        }
    }
}

impl Drop for Pointer {
    fn drop(&mut self) {
        if let Some(mode) = self.mode_before.take() {
            post(move || give_back(mode));
        }
    }
}

/// A change of mode has the window take in its waiting events and emit signals, so nothing may be bound.
fn set_mode_later(set: impl FnOnce() + Send + 'static) {
    on_main_thread(|| postpone(set));
}

fn give_back(mode: MouseMode) {
    if Input::singleton().get_mouse_mode() == MouseMode::CAPTURED {
        Input::singleton().set_mouse_mode(mode);
    }
}
