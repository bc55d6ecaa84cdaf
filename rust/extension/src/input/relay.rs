//! Brings a window's unhandled input to a node in a SubViewport that would not get it.
//!
//! A SubViewport with no container gets no events at all. One in a container gets mouse events only
//! while the pointer is over it, and a captured pointer sits in the middle of the window.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{InputEvent, InputEventMouse, SubViewport, SubViewportContainer};
use godot::prelude::*;

use crate::binding::NodeRef;

/// Is given each event that the window has not handled.
type Handler = Rc<dyn Fn(&Gd<InputEvent>, Route)>;

/// How an event has fared on the ordinary way to a SubViewport.
#[derive(Clone, Copy)]
pub struct Route {
    is_contained: bool,
    is_mouse: bool,
    was_consumed: bool,
}

impl Route {
    pub fn needs_relay(self, is_pointer_captured: bool) -> bool {
        !self.is_contained || (self.is_mouse && is_pointer_captured && !self.was_consumed)
    }
}

#[derive(Default)]
pub struct Relay(RefCell<NodeRef<SightlineInputRelay>>);

impl Relay {
    pub fn is_open(&self) -> bool {
        self.0.borrow().get().is_some()
    }

    /// Does nothing outside a SubViewport. Adding to a window runs scripts.
    pub fn open(&self, listener: &Gd<Node>, handler: impl Fn(&Gd<InputEvent>, Route) + 'static) {
        let Some(mut window) = sub_viewport_of(listener).and_then(|_| listener.get_window()) else { return };
        let (listener, handler) = (NodeRef::to(listener), Some(Rc::new(handler) as Handler));
        let mut node = Gd::from_init_fn(|base| SightlineInputRelay { base, listener, handler });
        node.set_process_mode(ProcessMode::ALWAYS);
        self.0.replace(NodeRef::to(&node));
        // Unhandled input goes through the tree backward, so the front child gets it last.
        window.add_child_ex(&node).internal(InternalMode::FRONT).done();
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        if let Some(node) = self.0.get_mut().get_mut() {
            node.queue_free();
        }
    }
}

fn sub_viewport_of(node: &Gd<Node>) -> Option<Gd<SubViewport>> {
    node.get_viewport()?.try_cast().ok()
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
    listener: NodeRef<Node>,
    handler: Option<Handler>,
}

#[godot_api]
impl INode for SightlineInputRelay {
    /// One with no listener has been saved with a running scene.
    fn ready(&mut self) {
        if self.listener.id().is_none() {
            self.base_mut().queue_free();
        }
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        let (listener, handler) = (this.bind().listener.in_tree().cloned(), this.bind().handler.clone());
        let Some((listener, handler)) = listener.zip(handler) else { return };
        if let Some(viewport) = sub_viewport_of(&listener).filter(|viewport| !viewport.is_input_disabled()) {
            let route = Route {
                is_contained: is_contained(&viewport),
                is_mouse: event.is_dynamic_class_of::<InputEventMouse>(),
                was_consumed: was_consumed_within(&viewport, &event),
            };
            handler(&event, route);
        }
    }
}
