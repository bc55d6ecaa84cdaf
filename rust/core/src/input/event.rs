//! An input event, with nothing of the engine's in it. Every number in one is finite.

use glam::Vec2;

pub const JOYPAD_ANY: i32 = -1;
pub const JOYPAD_NONE: i32 = -2;

/// Whether a node with this `joypad_device` takes input from a pad.
pub fn obeys_pad(joypad_device: i32, pad: i32) -> bool {
    joypad_device == JOYPAD_ANY || joypad_device == pad
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    /// The keyboard and the mouse.
    Keyboard,
    Touch,
    Pad(i32),
}

/// One key, button, finger or axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Key(i32),
    MouseButton(i32),
    Finger(i32),
    PadButton {
        pad: i32,
        button: i32,
    },
    PadAxis {
        pad: i32,
        axis: i32,
    },
    /// An InputEventAction, by the hash of its name.
    Action(u32),
    /// `Input.action_press()`, which makes no event. On-screen sticks use it.
    Polled,
}

impl Source {
    pub fn pad(self) -> Option<i32> {
        match self {
            Self::PadButton { pad, .. } | Self::PadAxis { pad, .. } => Some(pad),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// `notches` is how far a wheel has turned, and 1 for anything else.
    Press {
        source: Source,
        is_echo: bool,
        notches: f32,
    },
    Release {
        source: Source,
        is_canceled: bool,
    },
    Axis {
        pad: i32,
        axis: i32,
        tilt: f32,
    },
    /// In screen pixels.
    MouseMove(Vec2),
    Drag {
        finger: i32,
        pixels: Vec2,
    },
    /// A trackpad's scroll, in notches of a wheel. Positive is down.
    Scroll(f32),
    /// A trackpad's pinch: the factor by which the fingers have spread.
    Pinch(f32),
    /// The mouse has left the window.
    MouseExit,
    /// The pad will send no releases.
    Unplugged(i32),
    /// The window has lost focus, and so will get no releases.
    FocusLost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub kind: Kind,
    /// None for what no device sent, such as a script's action.
    pub device: Option<Device>,
    /// Of the mouse or a finger, in the viewport that the event came through.
    pub position: Option<Vec2>,
    /// Whether the engine made it up: a mouse event for a touch, or a touch for the mouse.
    pub is_emulated: bool,
}

impl Event {
    pub const LEFT_STICK: [i32; 2] = [0, 1];
    pub const RIGHT_STICK: [i32; 2] = [2, 3];

    pub fn new(kind: Kind, device: Option<Device>) -> Self {
        Self { kind, device, position: None, is_emulated: false }
    }

    /// What is pressed, released or tilted.
    pub fn source(&self) -> Option<Source> {
        match self.kind {
            Kind::Press { source, .. } | Kind::Release { source, .. } => Some(source),
            Kind::Axis { pad, axis, .. } => Some(Source::PadAxis { pad, axis }),
            _ => None,
        }
    }

    /// Whether a node with this `joypad_device` is to ignore it.
    pub fn is_from_other_pad(&self, joypad_device: i32) -> bool {
        matches!(self.device, Some(Device::Pad(pad)) if !obeys_pad(joypad_device, pad))
    }
}

/// What an event does to an action that it is bound to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    /// False for a release, and for an axis within its dead zone or tilted the other way.
    pub is_pressed: bool,
    /// From 0 to 1.
    pub strength: f32,
    pub dead_zone: f32,
    /// Whether the modifier keys are the binding's own, and no more.
    pub is_exact: bool,
}

impl Binding {
    pub const PRESSED: Self = Self { is_pressed: true, strength: 1.0, dead_zone: 0.0, is_exact: true };
}
