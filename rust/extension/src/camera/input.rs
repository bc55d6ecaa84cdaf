//! Turns input events into camera movement.

use glam::Vec2;
use godot::classes::{
    Input, InputEvent, InputEventGesture, InputEventMagnifyGesture, InputEventMouseButton,
    InputEventMouseMotion, InputEventPanGesture, InputEventScreenDrag, InputEventScreenTouch, InputMap,
};
use godot::global::MouseButton;
use godot::prelude::*;
use sightline_core::camera::{Stick, Touches};

use super::controls::{Control, MouseLook};
use super::listener::Listener;
use super::pressed::Source;
use super::state::CameraState;
use crate::binding::{Diagnostics, ToGlam};
use crate::input::{self, EMULATED, JOYPAD_ANY, pad_of};

/// A zoom action that is held this long goes on, at so many steps a second.
const ZOOM_REPEAT_DELAY: f32 = 0.3;
const ZOOM_REPEAT_RATE: f32 = 10.0;
/// For this long after the mouse has turned the view, walking with a stick brings no aim assist.
const POINTING_MEMORY: f32 = 1.0;

impl CameraState {
    /// An event that nothing else has handled.
    pub fn take_event(&mut self, event: &Gd<InputEvent>) {
        if !self.controls.obeys(pad_of(event)) {
            return;
        }
        for (control, strength) in self.controls.strengths(event) {
            self.press(control, source_of(event), strength);
        }
        if InputMap::singleton().has_action("ui_cancel") && event.is_action_pressed("ui_cancel") {
            self.listener.pointer.release();
        }
        if event.get_device() != EMULATED {
            self.take_mouse_event(event);
            self.take_touch_event(event);
        }
    }

    /// Any event, before the interface sees it. Releases count even if they are then consumed, or
    /// the camera would turn for ever.
    pub fn observe_event(&mut self, event: &Gd<InputEvent>) {
        let gesture = event.is_dynamic_class_of::<InputEventGesture>().then(|| event.instance_id());
        self.listener.is_repeated_gesture = gesture.is_some() && gesture == self.listener.last_gesture;
        self.listener.last_gesture = gesture.filter(|_| !self.listener.is_repeated_gesture);

        let source = source_of(event);
        for (control, strength) in self.controls.strengths(event) {
            if strength > 0.0 && !self.listener.pressed_by_events.contains(&control) {
                self.listener.pressed_by_events.push(control);
            }
            if strength < self.listener.pressed.strength_from(control, source) {
                self.press(control, source, strength);
            }
        }
        if event.is_pressed() {
            return;
        }
        if let Ok(touch) = event.clone().try_cast::<InputEventScreenTouch>() {
            self.listener.touches.release(touch.get_index());
        } else if let Ok(button) = event.clone().try_cast::<InputEventMouseButton>() {
            self.listener.is_dragging &= button.get_button_index().ord() != self.controls.drag_button;
        }
    }

    /// Applies what is held down, over one update.
    pub fn take_held_input(&mut self, delta: f32, diagnostics: &mut Diagnostics) {
        self.poll_actions(diagnostics);
        let axis = |negative, positive| {
            self.listener.pressed.strength(positive) - self.listener.pressed.strength(negative)
        };
        let stick =
            Vec2::new(axis(Control::LookLeft, Control::LookRight), axis(Control::LookUp, Control::LookDown));
        let zoom = axis(Control::ZoomIn, Control::ZoomOut);
        let stick = if stick != Vec2::ZERO && self.is_locked_on() { Vec2::ZERO } else { stick };
        let orbit = self.listener.stick.step(stick, &self.controls.look, delta);
        if orbit != Vec2::ZERO {
            self.rig.orbit_through_step(orbit * self.rig.sensitivity());
        }
        let Listener { pressed, pointing_for, .. } = &mut self.listener;
        *pointing_for = (*pointing_for - delta).max(0.0);
        if *pointing_for == 0.0
            && pressed.strength(Control::WalkAcross) + pressed.strength(Control::WalkAlong) > 0.0
        {
            self.rig.note_walking_stick();
        }
        self.listener.zoom_held_for = if zoom == 0.0 { 0.0 } else { self.listener.zoom_held_for + delta };
        let repeating_for = (self.listener.zoom_held_for - ZOOM_REPEAT_DELAY).min(delta);
        if repeating_for > 0.0 {
            self.zoom_by_steps(zoom * ZOOM_REPEAT_RATE * repeating_for);
        }
    }

    /// Lets go of everything that is held, for when releases can no longer be relied on to arrive.
    pub fn drop_held_input(&mut self) {
        let listener = &mut self.listener;
        if std::mem::take(&mut listener.pressed).strength(Control::Aim) > 0.0 {
            self.rig.intent.aiming = false;
        }
        (listener.touches, listener.stick, listener.is_dragging) =
            (Touches::default(), Stick::default(), false);
    }

    /// A pad that is unplugged sends no releases.
    pub fn drop_pad(&mut self, pad: i32) {
        for control in self.listener.pressed.pressed_by(Source::Pad(pad)) {
            self.press(control, Source::Pad(pad), 0.0);
        }
    }

    pub fn stop_listening(&mut self) {
        self.drop_held_input();
        self.listener.pointer.release();
    }

    fn poll_actions(&mut self, diagnostics: &mut Diagnostics) {
        let mut polled = Vec::new();
        for (control, property, action) in self.controls.actions() {
            if !InputMap::singleton().has_action(action) {
                if !self.listener.missing_actions.contains(action) {
                    self.listener.missing_actions.push(action.clone());
                    let cause = format_args!("there is no action \"{action}\" in the Input Map.");
                    diagnostics.warning(property, cause);
                }
                continue;
            }
            let strength = Input::singleton().get_action_strength(action);
            let by_events = &mut self.listener.pressed_by_events;
            by_events.retain(|&pressed| pressed != control || strength > 0.0);
            // Polling cannot tell one pad from another.
            let counts = !by_events.contains(&control) && self.controls.joypad_device == JOYPAD_ANY;
            polled.push((control, if counts { strength } else { 0.0 }));
        }
        for (control, strength) in polled {
            self.press(control, Source::Script, strength);
        }
    }

    fn press(&mut self, control: Control, source: Source, strength: f32) {
        match (control, self.listener.pressed.set(control, source, strength)) {
            (Control::Aim, Some(is_down)) => self.rig.intent.aiming = is_down,
            (Control::ZoomIn, Some(true)) => self.zoom_by_steps(-1.0),
            (Control::ZoomOut, Some(true)) => self.zoom_by_steps(1.0),
            (Control::SwapShoulder | Control::Reset, Some(true)) => self.listener.pending.push(control),
            _ => {}
        }
    }

    fn take_mouse_event(&mut self, event: &Gd<InputEvent>) {
        let mode = self.controls.mouse_look;
        if mode == MouseLook::Off {
            return;
        }
        if let Ok(motion) = event.clone().try_cast::<InputEventMouseMotion>() {
            let Listener { is_dragging, pointer, .. } = &self.listener;
            let is_looking = if mode == MouseLook::Drag { *is_dragging } else { pointer.is_captured() };
            if is_looking {
                self.look(motion.get_screen_relative(), motion.get_relative());
            }
        } else if let Ok(button) = event.clone().try_cast::<InputEventMouseButton>() {
            let index = button.get_button_index();
            if index.ord() == self.controls.drag_button {
                self.listener.is_dragging = button.is_pressed();
            }
            // Wheels without fine scrolling report a factor of 0.
            let notches = Some(button.get_factor()).filter(|factor| factor.is_normal()).unwrap_or(1.0);
            match index {
                _ if !button.is_pressed() => {}
                MouseButton::WHEEL_UP if !self.controls.has_action(Control::ZoomIn) => {
                    self.zoom_by_steps(-notches)
                }
                MouseButton::WHEEL_DOWN if !self.controls.has_action(Control::ZoomOut) => {
                    self.zoom_by_steps(notches)
                }
                MouseButton::LEFT | MouseButton::RIGHT | MouseButton::MIDDLE
                    if mode == MouseLook::Capture =>
                {
                    self.listener.pointer.capture();
                }
                _ => {}
            }
        } else if let Ok(gesture) = event.clone().try_cast::<InputEventPanGesture>()
            && !std::mem::take(&mut self.listener.is_repeated_gesture)
        {
            // Trackpads on macOS and Wayland send this, and no wheel.
            let notches = gesture.get_delta().y;
            if notches.is_normal() && self.controls.is_zoomed_by_wheel(notches) {
                self.zoom_by_steps(notches);
            }
        }
    }

    fn take_touch_event(&mut self, event: &Gd<InputEvent>) {
        if !self.controls.touch_enabled {
            return;
        }
        let touches = &mut self.listener.touches;
        if let Ok(touch) = event.clone().try_cast::<InputEventScreenTouch>() {
            if touch.is_pressed() {
                touches.press(touch.get_index(), touch.get_position().to_glam());
            } else {
                touches.release(touch.get_index());
            }
        } else if let Ok(drag) = event.clone().try_cast::<InputEventScreenDrag>() {
            let spread = touches.drag(drag.get_index(), drag.get_position().to_glam());
            if touches.is_dragging(drag.get_index()) {
                self.look(drag.get_screen_relative(), drag.get_relative());
            }
            self.pinch(spread);
        } else if let Ok(gesture) = event.clone().try_cast::<InputEventMagnifyGesture>()
            && !std::mem::take(&mut self.listener.is_repeated_gesture)
        {
            self.pinch(gesture.get_factor());
        }
    }

    /// Stretch modes scale `relative` and leave `screen_relative` alone. Events that scripts make
    /// often have only the first.
    fn look(&mut self, screen_relative: Vector2, relative: Vector2) {
        let pixels = if screen_relative == Vector2::ZERO { relative } else { screen_relative };
        let orbit = self.controls.look.pointer_orbit(pixels.to_glam()) * self.rig.sensitivity();
        if orbit.is_finite() && !self.is_locked_on() {
            self.rig.orbit(orbit);
            self.listener.pointing_for = POINTING_MEMORY;
        }
    }

    fn zoom_by_steps(&mut self, steps: f32) {
        self.rig.zoom(steps * self.controls.look.zoom_step);
    }

    fn pinch(&mut self, spread: f32) {
        if spread.is_normal() && spread != 1.0 {
            self.rig.zoom(self.rig.intent.distance * (spread.recip() - 1.0));
        }
    }
}

fn source_of(event: &Gd<InputEvent>) -> Source {
    match input::Source::of(event) {
        Some(input::Source::Key(code)) => Source::Key(code),
        _ => pad_of(event).map_or(Source::Other, Source::Pad),
    }
}
