//! What a camera remembers of its input.

use godot::prelude::*;
use sightline_core::camera::{Stick, Touches};

use super::controls::Control;
use super::pointer::Pointer;
use super::pressed::PressedInputs;
use crate::binding::NodeRef;

#[derive(Default)]
pub struct Listener {
    pub pointer: Pointer,
    /// The node that brings it a window's input, for a camera in a SubViewport.
    pub relay: NodeRef<Node>,
    /// Whether the window's present event has come the ordinary way, as when a game forwards it.
    pub was_delivered: bool,
    /// Presses that lead to signals, kept until the camera is no longer bound.
    pub pending: Vec<Control>,
    pub pressed: PressedInputs,
    /// Controls that events are pressing, whoever handled those. Polling would bypass the interface.
    pub pressed_by_events: Vec<Control>,
    /// Warned of by name, since a game may assign the same one in every frame.
    pub missing_actions: Vec<StringName>,
    pub touches: Touches,
    /// Input sends each gesture to the window twice running.
    pub last_gesture: Option<InstanceId>,
    pub is_repeated_gesture: bool,
    pub is_dragging: bool,
    pub zoom_held_for: f32,
    pub stick: Stick,
    /// For how much longer the mouse or a finger is taken to be what the player aims with.
    pub pointing_for: f32,
    /// Whether `blend_to` has ended a capture that `blend_from` is to bring back.
    pub has_lent_pointer: bool,
}
