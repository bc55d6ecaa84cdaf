//! From input events to what the player asks of the rig.

use glam::Vec2;

use super::Rig;
use super::look::{LookConfig, Stick, Touches};
use crate::input::{Binding, Buttons, Event, JOYPAD_ANY, Kind, Source};

/// A zoom action that is held this long goes on, at so many steps a second.
const ZOOM_REPEAT_DELAY: f32 = 0.3;
const ZOOM_REPEAT_RATE: f32 = 10.0;
/// For this long after the mouse has turned the view, walking with a stick brings no aim assist.
const POINTING_MEMORY: f32 = 1.0;
/// A left stick that is tilted less than this may only be worn.
const LEAST_STRIDE: f32 = 0.2;

/// Godot's numbers for the mouse's buttons.
const LEFT_BUTTON: i32 = 1;
const RIGHT_BUTTON: i32 = 2;
const MIDDLE_BUTTON: i32 = 3;
const WHEEL_UP: i32 = 4;
const WHEEL_DOWN: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MouseLook {
    Capture,
    WhenCaptured,
    Drag,
    Off,
}

/// Something that can be held down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    LookLeft,
    LookRight,
    LookUp,
    LookDown,
    /// The two axes of the left stick, which only aim assist asks about.
    WalkAcross,
    WalkAlong,
    ZoomIn,
    ZoomOut,
    SwapShoulder,
    Aim,
    Reset,
    Recenter,
    /// `ui_cancel`.
    Cancel,
    /// The mouse's `drag_button`.
    Drag,
}

impl Control {
    /// Whether it has a strength, or is only up or down.
    fn is_analog(self) -> bool {
        use Control::*;
        matches!(self, LookLeft | LookRight | LookUp | LookDown | WalkAcross | WalkAlong)
    }
}

/// What the node is to do for the controls, since it emits a signal or concerns the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlEffect {
    SwapShoulder,
    Reset,
    Recenter,
    CaptureMouse,
    FreeMouse,
}

/// What the engine knows that bears on input.
#[derive(Clone, Copy, Default)]
pub struct InputContext<'a> {
    /// What the event does to each control whose action it is bound to. A scroll is bound as the wheel is.
    pub bindings: &'a [(Control, Binding)],
    /// The controls that have an action, which replaces the stick or the wheel.
    pub rebound: &'a [Control],
    pub is_mouse_captured: bool,
}

/// The camera's properties of the same names, and what is held down.
#[derive(Clone, Debug)]
pub struct Controls {
    pub enabled: bool,
    pub look: LookConfig,
    pub mouse_look: MouseLook,
    pub drag_button: i32,
    pub joypad_device: i32,
    pub touch_enabled: bool,
    pub aim_toggle: bool,
    /// A lock turns the view, and the player cannot.
    pub is_locked_on: bool,
    /// Under a fixed camera, nothing moves a view that the player cannot see.
    pub is_view_hidden: bool,
    /// For the node to take.
    pub effects: Vec<ControlEffect>,
    buttons: Buttons<Control>,
    /// Controls that events are pressing, whoever handled those. Polling them would bypass the interface.
    pressed_by_events: Vec<Control>,
    touches: Touches,
    stick: Stick,
    zoom_held_for: f32,
    /// For how much longer the mouse or a finger is taken to be what the player aims with.
    pointing_for: f32,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            enabled: true,
            look: LookConfig::default(),
            mouse_look: MouseLook::Capture,
            drag_button: RIGHT_BUTTON,
            joypad_device: JOYPAD_ANY,
            touch_enabled: true,
            aim_toggle: false,
            is_locked_on: false,
            is_view_hidden: false,
            effects: Vec::new(),
            buttons: Buttons::default(),
            pressed_by_events: Vec::new(),
            touches: Touches::default(),
            stick: Stick::default(),
            zoom_held_for: 0.0,
            pointing_for: 0.0,
        }
    }
}

impl Controls {
    /// Any event, before the interface sees it. Releases count even if they are then consumed, or the camera
    /// would turn for ever.
    pub fn observe(&mut self, event: &Event, context: InputContext, rig: &mut Rig) {
        self.change_buttons(rig, |controls| {
            controls.buttons.observe(event);
            for (control, binding) in controls.bindings_of(event, context) {
                if binding.is_pressed && !controls.pressed_by_events.contains(&control) {
                    controls.pressed_by_events.push(control);
                }
                let held =
                    event.source().map_or(0.0, |source| controls.buttons.strength_from(control, source));
                if control.is_analog() && binding.strength < held {
                    controls.buttons.push(control, event, binding.strength);
                }
            }
        });
        match event.kind {
            Kind::Release { source: Source::Finger(finger), .. } => self.touches.release(finger),
            Kind::FocusLost => self.release_all(rig),
            _ => {}
        }
    }

    /// An event that nothing else has handled.
    pub fn handle(&mut self, event: &Event, context: InputContext, rig: &mut Rig) {
        if event.is_from_other_pad(self.joypad_device) {
            return;
        }
        self.change_buttons(rig, |controls| {
            for (control, binding) in controls.bindings_of(event, context) {
                if control.is_analog() {
                    controls.buttons.push(control, event, binding.strength);
                } else {
                    controls.buttons.press(control, event, binding);
                }
            }
        });
        if !event.is_emulated && self.mouse_look != MouseLook::Off {
            self.handle_mouse(event, context, rig);
        }
        if !event.is_emulated && self.touch_enabled && !self.is_view_hidden {
            self.handle_touch(event, rig);
        }
    }

    /// Takes an action's strength as it stands, for what presses it without an event.
    pub fn poll(&mut self, control: Control, strength: f32, rig: &mut Rig) {
        self.pressed_by_events.retain(|&pressed| pressed != control || strength > 0.0);
        // Polling cannot tell one pad from another.
        let counts = !self.pressed_by_events.contains(&control) && self.joypad_device == JOYPAD_ANY;
        self.change_buttons(rig, |controls| {
            controls.buttons.poll(control, if counts { strength } else { 0.0 })
        });
    }

    /// Applies what is held down, over one update.
    pub fn step(&mut self, delta: f32, rig: &mut Rig) {
        let axis = |negative, positive| self.buttons.strength(positive) - self.buttons.strength(negative);
        let stick =
            Vec2::new(axis(Control::LookLeft, Control::LookRight), axis(Control::LookUp, Control::LookDown));
        let zoom = axis(Control::ZoomIn, Control::ZoomOut);
        let orbit = self.stick.step(if self.can_turn() { stick } else { Vec2::ZERO }, &self.look, delta);
        if orbit != Vec2::ZERO {
            rig.orbit_through_step(orbit * rig.sensitivity());
        }
        self.pointing_for = (self.pointing_for - delta).max(0.0);
        let is_walking =
            self.buttons.is_down(Control::WalkAcross) || self.buttons.is_down(Control::WalkAlong);
        if self.pointing_for == 0.0 && is_walking {
            rig.note_walking_stick();
        }
        self.zoom_held_for = if zoom == 0.0 { 0.0 } else { self.zoom_held_for + delta };
        let repeating_for = (self.zoom_held_for - ZOOM_REPEAT_DELAY).min(delta);
        if repeating_for > 0.0 {
            self.zoom(zoom * ZOOM_REPEAT_RATE * repeating_for, rig);
        }
    }

    /// For when an aim is no longer toggled, and lasts only while its button is down.
    pub fn release_aim(&mut self, rig: &mut Rig) {
        rig.intent.aiming &= self.buttons.is_down(Control::Aim);
    }

    /// Lets go of everything, for when releases can no longer be relied on to arrive.
    pub fn release_all(&mut self, rig: &mut Rig) {
        self.change_buttons(rig, |controls| controls.buttons = Buttons::default());
        (self.touches, self.stick) = Default::default();
    }

    /// Acts on each control that `change` presses or lets go of.
    fn change_buttons(&mut self, rig: &mut Rig, change: impl FnOnce(&mut Self)) {
        use Control::*;
        let before = [Aim, ZoomIn, ZoomOut, SwapShoulder, Reset, Recenter, Cancel]
            .map(|control| (control, self.buttons.is_down(control)));
        change(self);
        for (control, was_down) in before {
            match (control, was_down, self.buttons.is_down(control)) {
                (Aim, false, true) if self.aim_toggle => rig.intent.aiming ^= true,
                (Aim, _, is_down) if is_down != was_down && !self.aim_toggle => rig.intent.aiming = is_down,
                (ZoomIn, false, true) => self.zoom(-1.0, rig),
                (ZoomOut, false, true) => self.zoom(1.0, rig),
                (SwapShoulder | Reset | Recenter, ..) if self.is_view_hidden => {}
                (SwapShoulder, false, true) => self.effects.push(ControlEffect::SwapShoulder),
                (Reset, false, true) => self.effects.push(ControlEffect::Reset),
                (Recenter, false, true) => self.effects.push(ControlEffect::Recenter),
                (Cancel, false, true) => self.effects.push(ControlEffect::FreeMouse),
                _ => {}
            }
        }
    }

    /// Those of its actions, and those of the sticks.
    fn bindings_of(&self, event: &Event, context: InputContext) -> Vec<(Control, Binding)> {
        let mut bindings = context.bindings.to_vec();
        let Kind::Axis { axis, tilt, .. } = event.kind else { return bindings };
        let stride = tilt.abs() - self.look.stick_deadzone.max(LEAST_STRIDE);
        let sticks = [
            (Event::LEFT_STICK[0], Control::WalkAcross, stride),
            (Event::LEFT_STICK[1], Control::WalkAlong, stride),
            (Event::RIGHT_STICK[0], Control::LookLeft, -tilt),
            (Event::RIGHT_STICK[0], Control::LookRight, tilt),
            (Event::RIGHT_STICK[1], Control::LookUp, -tilt),
            (Event::RIGHT_STICK[1], Control::LookDown, tilt),
        ];
        for (own_axis, control, strength) in sticks {
            if own_axis == axis && !context.rebound.contains(&control) {
                bindings
                    .push((control, Binding { is_pressed: strength > 0.0, strength, ..Binding::PRESSED }));
            }
        }
        bindings
    }

    fn handle_mouse(&mut self, event: &Event, context: InputContext, rig: &mut Rig) {
        let is_free = |control| !context.rebound.contains(&control);
        match event.kind {
            Kind::MouseMove(pixels) => {
                let is_looking = match self.mouse_look {
                    MouseLook::Drag => self.buttons.is_down(Control::Drag),
                    _ => context.is_mouse_captured,
                };
                if is_looking {
                    self.look(pixels, rig);
                }
            }
            Kind::Press { source: Source::MouseButton(button), notches, .. } => {
                if button == self.drag_button {
                    self.buttons.press(Control::Drag, event, Binding::PRESSED);
                }
                match button {
                    WHEEL_UP if is_free(Control::ZoomIn) => self.zoom(-notches, rig),
                    WHEEL_DOWN if is_free(Control::ZoomOut) => self.zoom(notches, rig),
                    LEFT_BUTTON | RIGHT_BUTTON | MIDDLE_BUTTON if self.mouse_look == MouseLook::Capture => {
                        self.effects.push(ControlEffect::CaptureMouse)
                    }
                    _ => {}
                }
            }
            // Trackpads on macOS and Wayland send this, and no wheel.
            Kind::Scroll(notches) if notches != 0.0 => {
                let control = if notches > 0.0 { Control::ZoomOut } else { Control::ZoomIn };
                if is_free(control) || context.bindings.iter().any(|bound| bound.0 == control) {
                    self.zoom(notches, rig);
                }
            }
            _ => {}
        }
    }

    fn handle_touch(&mut self, event: &Event, rig: &mut Rig) {
        let position = event.position.unwrap_or_default();
        match event.kind {
            Kind::Press { source: Source::Finger(finger), .. } => self.touches.press(finger, position),
            Kind::Drag { finger, pixels } => {
                let spread = self.touches.drag(finger, position);
                if self.touches.is_dragging(finger) {
                    self.look(pixels, rig);
                }
                pinch(spread, rig);
            }
            Kind::Pinch(spread) => pinch(spread, rig),
            _ => {}
        }
    }

    fn look(&mut self, pixels: Vec2, rig: &mut Rig) {
        let orbit = self.look.pointer_orbit(pixels) * rig.sensitivity();
        if orbit.is_finite() && self.can_turn() {
            rig.orbit(orbit);
            self.pointing_for = POINTING_MEMORY;
        }
    }

    fn zoom(&self, steps: f32, rig: &mut Rig) {
        if !self.is_view_hidden {
            rig.zoom(steps * self.look.zoom_step);
        }
    }

    fn can_turn(&self) -> bool {
        !self.is_locked_on && !self.is_view_hidden
    }
}

fn pinch(spread: f32, rig: &mut Rig) {
    if spread.is_normal() && spread != 1.0 {
        rig.zoom(rig.intent.distance * (spread.recip() - 1.0));
    }
}
