//! Where the mouse or a finger is in a camera's picture.

use glam::Vec2;
use godot::classes::control::MouseFilter;
use godot::classes::{Camera3D, Control, SubViewportContainer, Viewport, Window};
use godot::prelude::*;
use sightline_core::input::Device;

use crate::binding::{NodeRef, ToEngine};
use crate::input::EngineEvent;
use crate::world::place_of_event;

/// Where the mouse or a finger last was.
#[derive(Default)]
pub struct Pointer {
    viewport: NodeRef<Viewport>,
    position: Vector2,
    is_mouse: bool,
}

impl Pointer {
    /// Returns whether the event has a place in the picture.
    pub fn follow(&mut self, input: &EngineEvent) -> bool {
        let Some(position) = input.event.position.filter(|_| input.viewport.get().is_some()) else {
            return false;
        };
        let is_mouse = input.event.device == Some(Device::Keyboard);
        *self = Self { viewport: input.viewport.clone(), position: position.to_engine(), is_mouse };
        true
    }

    pub fn leave_window(&mut self) {
        if self.is_mouse {
            self.viewport = NodeRef::default();
        }
    }

    /// From 0 to 1. None while it is over the interface, or outside the picture.
    pub fn place(&self, camera: &Gd<Camera3D>) -> Option<Vec2> {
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
        place.filter(is_in_picture)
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
