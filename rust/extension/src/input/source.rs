//! Brings each input event to a node, decoded, by whichever way it comes.
//!
//! A node observes every event before the interface does, so that it misses no release. It handles only those
//! that nothing else has.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::control::MouseFilter;
use godot::classes::{
    BaseButton, Control, Input, InputEvent, InputEventGesture, LineEdit, SubViewportContainer, TextEdit,
    Viewport,
};
use godot::global::MouseButton;
use godot::prelude::*;
use sightline_core::input::{Kind, Source};

use super::decode::EngineEvent;
use super::mouse;
use super::relay::{Relay, Route};
use crate::binding::driver::InputCallbacks;
use crate::binding::{Connection, NodeRef, ToEngine, ToGlam, run_postponed};

thread_local! {
    /// The press that a node last used. A SubViewport does not always tell the others that it handled one.
    static CONSUMED: Cell<Option<InstanceId>> = const { Cell::new(None) };
}

/// A node that takes input. It is in the tree when these are called, and they may run scripts.
pub trait InputReceiver {
    /// Any event, and perhaps the same one twice. For a loss of focus, it must stay clear of scripts.
    fn observe(&self, input: &EngineEvent);
    /// An event that nothing else has handled, while the node is not paused.
    fn handle(&self, input: &EngineEvent);
}

/// It lasts for as long as its node is in the tree.
pub struct InputSource {
    node: NodeRef<Node>,
    receiver: Box<dyn InputReceiver>,
    _connections: Vec<Connection>,
    relay: Relay,
    /// Whether the window's present event has been handed to the node.
    was_handled: Cell<bool>,
    /// Input sends each gesture to the window twice running.
    last_gesture: Cell<Option<InstanceId>>,
    is_repeated_gesture: Cell<bool>,
    /// The Control that is in the way of a captured mouse.
    cover: RefCell<Option<(InstanceId, Connection)>>,
}

impl InputSource {
    pub fn open<T: Inherits<Node>>(node: &Gd<T>) -> Rc<Self>
    where
        Gd<T>: InputReceiver,
    {
        let (receiver, node) = (Box::new(node.clone()), node.clone().upcast::<Node>());
        Rc::new_cyclic(|this| {
            let pad_changed = handler(this.clone(), |source, arguments| {
                if let Some(Ok(pad)) = arguments.first().map(|pad| pad.try_to()) {
                    source.notify(Kind::Unplugged(pad));
                }
            });
            let mut _connections =
                vec![Connection::new(&Input::singleton(), "joy_connection_changed", pad_changed)];
            if let Some(window) = node.get_window() {
                let arrived = event_handler(this.clone(), Self::window_input);
                let exited = handler(this.clone(), |source, _| source.notify(Kind::MouseExit));
                _connections.push(Connection::new(&window, "window_input", arrived));
                _connections.push(Connection::new(&window, "mouse_exited", exited));
            }
            Self {
                node: NodeRef::to(&node),
                receiver,
                _connections,
                relay: Relay::default(),
                was_handled: Cell::new(false),
                last_gesture: Cell::new(None),
                is_repeated_gesture: Cell::new(false),
                cover: RefCell::new(None),
            }
        })
    }

    /// For each frame in which the node wants input. It may run scripts.
    pub fn keep_open(self: &Rc<Self>) {
        let Some(node) = self.node.in_tree().filter(|_| !self.relay.is_open()) else { return };
        let this = Rc::downgrade(self);
        self.relay.open(node, move |event, route| {
            if let Some(source) = this.upgrade() {
                source.relayed_input(event, route);
            }
        });
    }

    fn notify(&self, kind: Kind) {
        if self.node.in_tree().is_some() {
            self.receiver.observe(&EngineEvent::notice(kind));
        }
    }

    /// The first that is known of an event. It comes in a pause too.
    fn window_input(self: &Rc<Self>, event: &Gd<InputEvent>) {
        CONSUMED.set(None);
        self.was_handled.set(false);
        let gesture = event.is_dynamic_class_of::<InputEventGesture>().then(|| event.instance_id());
        self.is_repeated_gesture.set(gesture.is_some() && gesture == self.last_gesture.get());
        self.last_gesture.set(gesture.filter(|_| !self.is_repeated_gesture.get()));

        let Some(window) = self.node.in_tree().and_then(|node| node.get_window()) else { return };
        let Some(mut input) = EngineEvent::decode(event, Some(window.clone().upcast())) else { return };
        if let Some(position) = &mut input.event.position {
            *position = (window.get_final_transform().affine_inverse() * position.to_engine()).to_glam();
            self.watch_cover(window.upcast());
        }
        self.receiver.observe(&input);
    }

    fn relayed_input(&self, event: &Gd<InputEvent>, route: Route) {
        if !self.was_handled.replace(false) && route.needs_relay(mouse::is_captured()) {
            self.deliver(event, None);
            run_postponed();
        }
    }

    fn deliver(&self, event: &Gd<InputEvent>, viewport: Option<Gd<Viewport>>) {
        self.was_handled.set(true);
        let Some((node, input)) = self.node.in_tree().zip(EngineEvent::decode(event, viewport)) else {
            return;
        };
        let is_key = matches!(input.event.source(), Some(Source::Key(_)));
        if node.can_process() && !self.is_repeated_gesture.take() && !(is_key && is_typing_outside(node)) {
            self.receiver.handle(&input);
        }
    }

    /// A captured mouse sits in the middle of the window, and a crosshair there would stop all its events. Those
    /// that reach such a Control, and that it has no use for, count as unhandled.
    fn watch_cover(self: &Rc<Self>, window: Gd<Viewport>) {
        let viewports = self.node.get().and_then(|node| node.get_viewport()).into_iter().chain([window]);
        let cover = mouse::is_captured().then(|| viewports.rev().find_map(idle_cover_in)).flatten();
        let mut known = self.cover.borrow_mut();
        if known.as_ref().map(|known| known.0) != cover.as_ref().map(Gd::instance_id) {
            *known = cover.map(|cover| {
                let stopped = event_handler(Rc::downgrade(self), Self::covered_input);
                (cover.instance_id(), Connection::new(&cover, "gui_input", stopped))
            });
        }
    }

    fn covered_input(self: &Rc<Self>, event: &Gd<InputEvent>) {
        let cover =
            self.cover.borrow().as_ref().and_then(|cover| Gd::<Control>::try_from_instance_id(cover.0).ok());
        let Some((cover, input)) = cover.zip(EngineEvent::decode(event, None)) else { return };
        let is_left_over = match input.event.source() {
            Some(Source::MouseButton(button))
                if (MouseButton::WHEEL_UP.ord()..=MouseButton::WHEEL_RIGHT.ord()).contains(&button) =>
            {
                !cover.is_force_pass_scroll_events()
            }
            Some(Source::MouseButton(_)) => !cover.is_dynamic_class_of::<BaseButton>(),
            _ => matches!(input.event.kind, Kind::MouseMove(_)),
        };
        let is_accepted = cover.get_viewport().is_none_or(|viewport| viewport.is_input_handled());
        if is_left_over && !is_accepted && mouse::is_captured() {
            self.deliver(event, None);
        }
    }
}

impl InputCallbacks for InputSource {
    /// An event that a game pushes into a viewport never passes the window.
    fn early_input(&self, event: &Gd<InputEvent>) {
        let Some(input) =
            self.node.in_tree().and_then(|node| EngineEvent::decode(event, node.get_viewport()))
        else {
            return;
        };
        if !event.is_pressed() {
            CONSUMED.set(None);
        }
        self.receiver.observe(&input);
    }

    fn unhandled_input(&self, event: &Gd<InputEvent>) {
        self.deliver(event, self.node.in_tree().and_then(|node| node.get_viewport()));
    }

    fn focus_lost(&self) {
        self.notify(Kind::FocusLost);
    }
}

impl EngineEvent {
    /// Keeps it from other nodes. This comes before any handler runs, since that may free the viewport.
    pub fn consume(&self, node: &Node) {
        CONSUMED.set(self.original.as_ref().map(Gd::instance_id));
        for mut viewport in node.get_viewport().into_iter().chain(node.get_window().map(Gd::upcast)) {
            viewport.set_input_as_handled();
        }
    }

    pub fn is_consumed(&self) -> bool {
        self.original.as_ref().is_some_and(|event| CONSUMED.get() == Some(event.instance_id()))
    }
}

fn handler(
    source: Weak<InputSource>,
    act: impl Fn(&Rc<InputSource>, &[&Variant]) + 'static,
) -> impl FnMut(&[&Variant]) {
    move |arguments| {
        // An earlier handler of the same emission may have freed the node.
        if let Some(source) = source.upgrade() {
            act(&source, arguments);
            run_postponed();
        }
    }
}

fn event_handler(
    source: Weak<InputSource>,
    act: fn(&Rc<InputSource>, &Gd<InputEvent>),
) -> impl FnMut(&[&Variant]) {
    handler(source, move |source, arguments| {
        if let Some(Ok(event)) = arguments.first().map(|event| event.try_to()) {
            act(source, &event);
        }
    })
}

/// The Control that stops the mouse where it is, unless that has a script which reads input or shows a viewport.
fn idle_cover_in(viewport: Gd<Viewport>) -> Option<Gd<Control>> {
    let parent_of =
        |control: &Gd<Control>| control.get_parent_control().filter(|_| !control.is_set_as_top_level());
    std::iter::successors(viewport.gui_get_hovered_control(), parent_of)
        .find(|control| control.get_mouse_filter() == MouseFilter::STOP)
        .filter(|control| {
            !control.has_method("_gui_input") && !control.is_dynamic_class_of::<SubViewportContainer>()
        })
}

/// A container passes keys to its SubViewport before the window's own text fields see them.
fn is_typing_outside(node: &Node) -> bool {
    let field = || node.get_window()?.gui_get_focus_owner();
    node.get_viewport() != node.get_window().map(Gd::upcast)
        && field().is_some_and(|field| {
            field.is_dynamic_class_of::<LineEdit>() || field.is_dynamic_class_of::<TextEdit>()
        })
}
