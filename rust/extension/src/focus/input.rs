//! Turns input events into interactions and locks.

use std::cell::Cell;

use godot::classes::input::MouseMode;
use godot::classes::{Input, InputEvent, InputEventKey, InputEventMouseMotion, LineEdit, TextEdit};
use godot::prelude::*;
use sightline_core::focus::Hold;

use super::FocusPicker;
use super::aim::AimMode;
use super::listener::{Held, pixels_of};
use crate::binding::{Connection, NodeRef, run_postponed};
use crate::input::relay::{self, Route};
use crate::input::{Device, Source};

thread_local! {
    /// The press that a picker last used. A SubViewport does not always tell the others that it handled one.
    static USED: Cell<Option<InstanceId>> = const { Cell::new(None) };
}

impl FocusPicker {
    /// These end when it leaves the tree.
    pub(super) fn listen(this: &Gd<Self>) {
        let with_picker = |act: fn(Gd<Self>, &[&Variant])| {
            let picker = NodeRef::to(this);
            move |arguments: &[&Variant]| {
                picker.in_tree().inspect(|&picker| act(picker.clone(), arguments));
                run_postponed();
            }
        };
        let observe = with_picker(|mut picker, arguments| {
            USED.set(None);
            picker.bind_mut().state.listener.was_delivered = false;
            if let Some(Ok(event)) = arguments.first().map(|event| event.try_to()) {
                if let Some(window) = picker.get_window() {
                    let listener = &mut picker.bind_mut().state.listener;
                    if listener.keyboard_enabled {
                        listener.pointer.follow_in_window(&event, window.upcast());
                    }
                }
                Self::observe(picker, &event);
            }
        });
        let pad_changed = with_picker(|mut picker, arguments| {
            if let Some(Ok(pad)) = arguments.first().map(|pad| pad.try_to()) {
                picker.bind_mut().state.listener.drop_pad(pad);
            }
        });
        let mouse_left = with_picker(|mut picker, _| picker.bind_mut().state.listener.pointer.leave_window());
        let mut connections =
            vec![Connection::new(&Input::singleton(), "joy_connection_changed", pad_changed)];
        if let Some(window) = this.get_window() {
            connections.push(Connection::new(&window, "window_input", observe));
            connections.push(Connection::new(&window, "mouse_exited", mouse_left));
        }
        this.clone().bind_mut().state.listener.connections = connections;
    }

    /// It may run scripts.
    pub(super) fn keep_relay_open(this: &Gd<Self>) {
        let is_due = this.bind().state.reads_input() && this.bind().state.listener.relay.get().is_none();
        if is_due {
            let keep = |relay| this.clone().bind_mut().state.listener.relay = relay;
            relay::open(&this.clone().upcast(), Self::hear_from_relay, keep);
        }
    }

    /// Any event. A release counts even if it is then consumed, or the hold would go on by itself.
    pub(super) fn observe(mut this: Gd<Self>, event: &Gd<InputEvent>) {
        if !event.is_pressed() {
            USED.set(None);
        }
        let ended = this.bind_mut().state.listener.observe(event);
        if let Some(held) = ended.filter(|held| held.hold.is_tap() && !event.is_canceled()) {
            Self::activate(this, &held.tapped);
        }
    }

    /// An event that nothing else has handled. One that was relayed has no position in this viewport.
    pub(super) fn hear(mut this: Gd<Self>, event: &Gd<InputEvent>, has_position: bool) {
        let (viewport, can_hear) = (this.get_viewport(), this.can_process() && !is_typed(&this, event));
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        if !(can_hear && state.reads_input() && state.listener.obeys(Device::of(event))) {
            return;
        }
        let is_pointing = state.aim_mode == AimMode::Pointer;
        let has_moved = has_position && state.listener.pointer.follow(event, viewport);
        if let Ok(motion) = event.clone().try_cast::<InputEventMouseMotion>()
            && !is_pointing
        {
            state.listener.flick.move_mouse(pixels_of(&motion));
        }
        drop(bound);
        if !event.is_pressed() || USED.get() == Some(event.instance_id()) {
            return;
        }
        // A finger arrives and presses in one event.
        if is_pointing && has_moved {
            Self::update(this.clone(), 0.0);
        }
        if this.is_instance_valid() && this.is_inside_tree() && !Self::press_interactable(&mut this, event) {
            Self::press_lock(this, event);
        }
    }

    fn hear_from_relay(picker: Gd<Node>, event: &Gd<InputEvent>, route: Route) {
        let Ok(mut picker) = picker.try_cast::<Self>() else { return };
        let was_delivered = std::mem::take(&mut picker.bind_mut().state.listener.was_delivered);
        if !was_delivered && route.needs_relay(Input::singleton().get_mouse_mode() == MouseMode::CAPTURED) {
            Self::hear(picker, event, false);
            run_postponed();
        }
    }

    /// Returns whether the event was for one. A key may have one line for a tap and another for a hold.
    fn press_interactable(this: &mut Gd<Self>, event: &Gd<InputEvent>) -> bool {
        let bound = this.bind();
        let (offers, listener) = (bound.state.offers(), &bound.state.listener);
        let pressed = [true, false].into_iter().find_map(|is_exact| {
            let pressed = offers
                .iter()
                .filter(|offer| listener.is_press_of(event, &offer.bind().state.action, is_exact));
            Some(pressed.cloned().collect::<Vec<_>>()).filter(|pressed| !pressed.is_empty())
        });
        drop(bound);
        let Some((pressed, source)) = pressed.zip(Source::of(event)) else { return false };
        let action = pressed[0].bind().state.action.clone();
        let [tapped, interactable] = [false, true].map(|is_held| {
            NodeRef::from(
                pressed.iter().find(|offer| (offer.bind().state.hold_time > 0.0) == is_held).cloned(),
            )
        });
        Self::consume(this, event, &action);
        if interactable.get().is_none() {
            Self::activate(this.clone(), &tapped);
        } else {
            let held = &mut this.bind_mut().state.listener.held;
            // A second key for the same line does not start it again.
            if held.as_ref().is_none_or(|held| held.interactable != interactable) {
                *held = Some(Held { interactable, tapped, source, hold: Hold::default() });
            }
        }
        true
    }

    /// With nothing to lock, the event is left for the game, or for the camera's reset.
    fn press_lock(mut this: Gd<Self>, event: &Gd<InputEvent>) {
        let action = this.bind().state.listener.lock_action.clone();
        if action.is_empty() || !this.bind().state.listener.is_press_of(event, &action, false) {
            return;
        }
        if Self::is_locked(this.clone()) {
            Self::consume(&mut this, event, &action);
            Self::unlock(this);
        } else if let Some(target) = Self::first_target(&mut this).filter(|_| this.is_instance_valid()) {
            Self::consume(&mut this, event, &action);
            this.bind_mut().state.listener.flick.discard();
            Self::lock_on(this, Some(target));
        }
    }

    /// Before any handler runs, since that may free the viewport.
    fn consume(this: &mut Gd<Self>, event: &Gd<InputEvent>, action: &StringName) {
        this.bind_mut().state.listener.spend(event, action);
        USED.set(Some(event.instance_id()));
        for mut viewport in this.get_viewport().into_iter().chain(this.get_window().map(Gd::upcast)) {
            viewport.set_input_as_handled();
        }
    }
}

/// A container passes keys to its SubViewport before the window's own text fields see them.
fn is_typed(picker: &Node, event: &Gd<InputEvent>) -> bool {
    let field = || picker.get_window()?.gui_get_focus_owner();
    event.is_dynamic_class_of::<InputEventKey>()
        && picker.get_viewport() != picker.get_window().map(Gd::upcast)
        && field().is_some_and(|field| {
            field.is_dynamic_class_of::<LineEdit>() || field.is_dynamic_class_of::<TextEdit>()
        })
}
