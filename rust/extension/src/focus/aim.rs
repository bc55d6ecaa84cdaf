//! The place in the picture that a picker aims through.

use glam::Vec2;
use godot::classes::control::MouseFilter;
use godot::classes::input::MouseMode;
use godot::classes::{
    Camera3D, Control, Input, InputEvent, InputEventMouse, InputEventScreenDrag, InputEventScreenTouch,
    Viewport,
};
use godot::prelude::*;

use crate::binding::{Choice, NodeRef};
use crate::input::Device;
use crate::world::place_of_event;

#[derive(Clone, Copy, PartialEq)]
pub enum AimMode {
    Center,
    Pointer,
    Position,
}

impl Choice for AimMode {
    const ALL: &[Self] = &[Self::Center, Self::Pointer, Self::Position];
}

pub enum Aim {
    Ahead,
    /// From 0 to 1.
    Through(Vec2),
    Nowhere,
}

/// Where the mouse or a finger last got through the interface.
#[derive(Default)]
pub struct Pointer {
    viewport: NodeRef<Viewport>,
    position: Vector2,
    is_mouse: bool,
}

impl Pointer {
    /// For an event that nothing has handled. Returns whether it has a position.
    pub fn follow(&mut self, event: &Gd<InputEvent>, viewport: Option<Gd<Viewport>>) -> bool {
        let position = match_class! { event.clone(),
            mouse @ InputEventMouse => mouse.get_position(),
            touch @ InputEventScreenTouch => touch.get_position(),
            drag @ InputEventScreenDrag => drag.get_position(),
            _ => return false,
        };
        *self = Self {
            viewport: viewport.into(),
            position,
            is_mouse: Device::of(event) == Some(Device::Keyboard),
        };
        true
    }

    /// The mouse has moved. Unless that event then comes through, it is over the interface or another picture.
    pub fn lose_mouse(&mut self) {
        self.viewport = NodeRef::default();
    }

    pub fn leave_window(&mut self) {
        if self.is_mouse {
            self.lose_mouse();
        }
    }

    pub fn aim(&self, camera: &Gd<Camera3D>) -> Aim {
        if Input::singleton().get_mouse_mode() == MouseMode::CAPTURED {
            return Aim::Ahead;
        }
        let viewport = self.viewport.in_tree().filter(|viewport| !(self.is_mouse && is_covered(viewport)));
        let place = viewport.and_then(|viewport| place_of_event(self.position, viewport, camera));
        let is_in_picture = |place: &Vec2| place.cmpge(Vec2::ZERO).all() && place.cmple(Vec2::ONE).all();
        place.filter(is_in_picture).map_or(Aim::Nowhere, Aim::Through)
    }
}

/// Whether a click would stop at a Control, such as one that has opened under a mouse that is still.
fn is_covered(viewport: &Gd<Viewport>) -> bool {
    let parent_of =
        |control: &Gd<Control>| control.get_parent_control().filter(|_| !control.is_set_as_top_level());
    std::iter::successors(viewport.gui_get_hovered_control(), parent_of)
        .any(|control| control.get_mouse_filter() == MouseFilter::STOP && control.is_visible_in_tree())
}
