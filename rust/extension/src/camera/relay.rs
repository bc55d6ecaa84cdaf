//! Brings a window's unhandled input to a camera in a SubViewport that would not get it.
//!
//! A SubViewport with no container gets no events at all. One in a container gets mouse events only
//! while the pointer is over it, and a captured pointer sits in the middle of the window.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{InputEvent, InputEventMouse, SubViewport, SubViewportContainer};
use godot::prelude::*;

use super::class::ShoulderChaseCamera;
use crate::binding::NodeRef;

/// Adding to a window runs scripts, so the camera must not be bound.
pub fn open(mut camera: Gd<ShoulderChaseCamera>) {
    if sub_viewport_of(&camera).is_none() || camera.bind().state.listener.relay.get().is_some() {
        return;
    }
    let Some(mut window) = camera.get_window() else { return };
    let mut node = Gd::from_init_fn(|base| SightlineInputRelay { base, camera: NodeRef::to(&camera) });
    node.set_process_mode(ProcessMode::ALWAYS);
    camera.bind_mut().state.listener.relay = NodeRef::to(&node.clone().upcast());
    // Unhandled input goes through the tree backward, so the front child hears of it last.
    window.add_child_ex(&node).internal(InternalMode::FRONT).done();
}

pub fn close(relay: &mut NodeRef<Node>) {
    if let Some(Ok(mut node)) = std::mem::take(relay).get().cloned().map(Gd::try_cast::<SightlineInputRelay>)
    {
        node.bind_mut().camera = NodeRef::default();
        node.queue_free();
    }
}

fn sub_viewport_of(camera: &Gd<ShoulderChaseCamera>) -> Option<Gd<SubViewport>> {
    camera.get_viewport()?.try_cast().ok()
}

fn container_of(viewport: &Gd<SubViewport>) -> Option<Gd<SubViewportContainer>> {
    viewport.get_parent()?.try_cast().ok()
}

/// Whether containers pass events on to it all the way from the window.
fn is_contained(viewport: &Gd<SubViewport>) -> bool {
    let outer = container_of(viewport).and_then(|container| container.get_viewport());
    outer.is_some_and(|outer| outer.try_cast().ok().is_none_or(|outer| is_contained(&outer)))
}

/// A viewport that was put in its container at run time does not tell the window what it handled.
fn was_consumed_within(viewport: &Gd<SubViewport>, event: &Gd<InputEvent>) -> bool {
    let is_under_pointer = |container: Gd<SubViewportContainer>| {
        let local =
            container.make_input_local(event).and_then(|event| event.try_cast::<InputEventMouse>().ok());
        local.is_some_and(|mouse| {
            Rect2::new(Vector2::ZERO, container.get_size()).contains_point(mouse.get_position())
        })
    };
    viewport.is_input_handled() && container_of(viewport).is_some_and(is_under_pointer)
}

#[derive(GodotClass)]
#[class(internal, init, base = Node)]
pub struct SightlineInputRelay {
    base: Base<Node>,
    camera: NodeRef<ShoulderChaseCamera>,
}

#[godot_api]
impl INode for SightlineInputRelay {
    /// One with no camera has been saved with a running scene.
    fn ready(&mut self) {
        if self.camera.id().is_none() {
            self.base_mut().queue_free();
        }
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        let Some(mut camera) = this.bind().camera.in_tree().cloned() else { return };
        let Some(viewport) = sub_viewport_of(&camera).filter(|viewport| !viewport.is_input_disabled()) else {
            return;
        };
        let (is_contained, was_consumed) = (is_contained(&viewport), was_consumed_within(&viewport, &event));
        let mut bound = camera.bind_mut();
        let listener = &mut bound.state.listener;
        let is_captured_mouse =
            event.is_dynamic_class_of::<InputEventMouse>() && listener.pointer.is_captured();
        let was_missed = !std::mem::take(&mut listener.was_delivered)
            && (!is_contained || (is_captured_mouse && !was_consumed));
        drop(bound);
        if was_missed {
            ShoulderChaseCamera::hear(camera, &event);
        }
    }
}
