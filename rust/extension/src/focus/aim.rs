//! The place in the picture that a picker aims through.

use glam::Vec2;
use godot::classes::control::MouseFilter;
use godot::classes::input::MouseMode;
use godot::classes::{
    Camera3D, Control, Input, InputEvent, InputEventMouse, InputEventScreenDrag, InputEventScreenTouch,
    SubViewportContainer, Viewport, Window,
};
use godot::prelude::*;

use crate::binding::{Choice, NodeRef};
use crate::input::{Device, EMULATED};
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

/// Where the mouse or a finger last was.
#[derive(Default)]
pub struct Pointer {
    viewport: NodeRef<Viewport>,
    position: Vector2,
    is_mouse: bool,
}

impl Pointer {
    /// For an event in the coordinates of a viewport. Returns whether it has a position.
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

    /// For an event as a window is given it, even in a pause. A menu that takes it may close with the mouse at rest.
    pub fn follow_in_window(&mut self, event: &Gd<InputEvent>, window: Gd<Viewport>) {
        let to_viewport = window.get_final_transform().affine_inverse();
        if event.get_device() != EMULATED && event.is_dynamic_class_of::<InputEventMouse>() {
            self.follow(event, Some(window));
            self.position = to_viewport * self.position;
        }
    }

    pub fn leave_window(&mut self) {
        if self.is_mouse {
            self.viewport = NodeRef::default();
        }
    }

    pub fn aim(&self, camera: &Gd<Camera3D>) -> Aim {
        if Input::singleton().get_mouse_mode() == MouseMode::CAPTURED {
            return Aim::Ahead;
        }
        let is_clear = |viewport: &&Gd<Viewport>| {
            let own = camera.get_viewport().filter(|own| own != *viewport);
            let is_under_window = |window: Gd<Window>| {
                window.is_visible()
                    && Rect2i::new(window.get_position(), window.get_size())
                        .contains_point(self.position.to_vector2i())
            };
            !(is_covered(viewport, camera)
                || own.is_some_and(|own| is_covered(&own, camera))
                || viewport.get_embedded_subwindows().iter_shared().any(is_under_window))
        };
        let viewport = self.viewport.in_tree().filter(|viewport| !self.is_mouse || is_clear(viewport));
        let place = viewport.and_then(|viewport| place_of_event(self.position, viewport, camera));
        let is_in_picture = |place: &Vec2| place.cmpge(Vec2::ZERO).all() && place.cmple(Vec2::ONE).all();
        place.filter(is_in_picture).map_or(Aim::Nowhere, Aim::Through)
    }
}

/// Whether a click would stop at a Control, such as one that has opened under a mouse that is still.
/// The container that shows the camera's picture is no cover.
fn is_covered(viewport: &Gd<Viewport>, camera: &Gd<Camera3D>) -> bool {
    let parent_of =
        |control: &Gd<Control>| control.get_parent_control().filter(|_| !control.is_set_as_top_level());
    std::iter::successors(viewport.gui_get_hovered_control(), parent_of)
        .take_while(|control| {
            !(control.is_dynamic_class_of::<SubViewportContainer>() && control.is_ancestor_of(camera))
        })
        .any(|control| control.get_mouse_filter() == MouseFilter::STOP && control.is_visible_in_tree())
}
