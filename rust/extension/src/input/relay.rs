//! Brings a window's unhandled input to a node in a SubViewport that would not get it.
//!
//! A SubViewport with no container gets no events at all. One in a container gets mouse events only
//! while the pointer is over it, and a captured pointer sits in the middle of the window.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{InputEvent, InputEventMouse, SubViewport, SubViewportContainer};
use godot::prelude::*;

use crate::binding::NodeRef;

/// Is given each event that the window has not handled, with the node that the relay is for.
pub type Hear = fn(Gd<Node>, &Gd<InputEvent>, Route);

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

/// Does nothing outside a SubViewport. Adding to a window runs scripts, so `keep` is given the relay first.
pub fn open(listener: &Gd<Node>, hear: Hear, keep: impl FnOnce(NodeRef<Node>)) {
    let Some(mut window) = sub_viewport_of(listener).and_then(|_| listener.get_window()) else { return };
    let (listener, hear) = (NodeRef::to(listener), Some(hear));
    let mut node = Gd::from_init_fn(|base| SightlineInputRelay { base, listener, hear });
    node.set_process_mode(ProcessMode::ALWAYS);
    keep(NodeRef::to(&node.clone().upcast()));
    // Unhandled input goes through the tree backward, so the front child hears of it last.
    window.add_child_ex(&node).internal(InternalMode::FRONT).done();
}

pub fn close(relay: &mut NodeRef<Node>) {
    if let Some(Ok(mut node)) = std::mem::take(relay).get().cloned().map(Gd::try_cast::<SightlineInputRelay>)
    {
        node.bind_mut().listener = NodeRef::default();
        node.queue_free();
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
    hear: Option<Hear>,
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
        let (listener, hear) = (this.bind().listener.in_tree().cloned(), this.bind().hear);
        let Some((listener, hear)) = listener.zip(hear) else { return };
        if let Some(viewport) = sub_viewport_of(&listener).filter(|viewport| !viewport.is_input_disabled()) {
            let route = Route {
                is_contained: is_contained(&viewport),
                is_mouse: event.is_dynamic_class_of::<InputEventMouse>(),
                was_consumed: was_consumed_within(&viewport, &event),
            };
            hear(listener, &event, route);
        }
    }
}
