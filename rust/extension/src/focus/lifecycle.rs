//! The picker's life in the tree, and how the editor shows it.

use godot::classes::notify::NodeNotification;
use godot::classes::{InputEvent, InputEventMouse};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::aim::AimMode;
use super::class::{FocusPicker, FocusPickerProperty as Property};
use super::members::Members;
use super::state::PickerState;
use crate::binding::driver::{Lifecycle, Needs, attach_driver, leave_before_freeing};
use crate::binding::{
    Assigned, Finder, NodeRef, hide_unless, is_in_editor, is_turn_to_check_warnings, moves, node_finder,
    read, refresh_inspector, run_postponed,
};
use crate::input::{Device, EMULATED, relay};
use crate::world::Space;

/// After the chase camera, and before the layer that draws the tip.
const PROCESS_PRIORITY: i32 = 1100;

#[godot_api]
impl INode for FocusPicker {
    fn init(base: Base<Node>) -> Self {
        let mut node = base.to_init_gd();
        node.set_process_priority(PROCESS_PRIORITY);
        attach_driver::<Self>(node);
        Self::with_state(base, PickerState::default())
    }

    #[func(gd_self)]
    fn on_validate_property(this: Gd<Self>, property: &mut PropertyInfo) {
        let (has_sight, has_tip, aim_mode) = read(&this, |Self { state, .. }| {
            (state.line_of_sight_enabled, state.tip.enabled, state.aim_mode)
        });
        hide_unless(
            property,
            &[
                (aim_mode == AimMode::Position, &["aim_position"]),
                (has_sight, &["occlusion_mask", "sight_rays_per_update"]),
                (has_tip, &["tip_needs_lock", "indicator_layer", "tip_style", "tip_format"]),
            ],
        );
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.editor_warnings().iter().map(GString::from).collect()
    }
}

impl Assigned for FocusPicker {
    fn adjust(&mut self, property: Property, differs: bool) {
        self.state.is_filter_broken &= !(differs && property == Property::Filter);
        let changes_input = matches!(
            property,
            Property::InputEnabled
                | Property::RequireCurrent
                | Property::JoypadDevice
                | Property::KeyboardEnabled
        );
        if differs && changes_input {
            self.state.listener.held = None;
        }
    }

    fn assigned(this: Gd<Self>, property: Property) {
        refresh_inspector(
            this.clone().upcast(),
            matches!(property, Property::LineOfSightEnabled | Property::ShowTip | Property::AimMode),
        );
        if matches!(property, Property::Camera | Property::RequireCurrent) && this.is_inside_tree() {
            this.bind().state.watch_camera(&this);
        }
        if property == Property::Enabled && !this.bind().state.enabled {
            Self::let_go(this);
        }
    }

    fn finder(&self) -> Option<Finder<Self>> {
        node_finder(self.to_gd())
    }
}

impl Lifecycle for Gd<FocusPicker> {
    fn needs(&self) -> Needs {
        let is_playing = !is_in_editor();
        Needs {
            frames: true,
            ticks: is_playing,
            input: is_playing,
            early_input: is_playing,
            ..Needs::default()
        }
    }

    fn entered(&self, _is_back: bool) {
        self.clone().bind_mut().state.set_away(false);
        if !is_in_editor() {
            FocusPicker::listen(self);
        }
    }

    fn readied(&self) {
        self.bind().state.watch_camera(self);
    }

    fn exited(&self) {
        let mut this = self.clone();
        let mut bound = this.bind_mut();
        bound.state.set_away(true);
        bound.state.listener.connections.clear();
        relay::close(&mut bound.state.listener.relay);
        drop(bound);
        if self.bind().state.selection.focused().id().is_some() {
            leave_before_freeing(self.clone().upcast());
        }
    }

    fn left(&self) {
        // Handlers would find no tree, and there is nothing left to tell.
        if moves::has_quit() {
            return;
        }
        self.clone().bind_mut().state.members = Members::default();
        FocusPicker::let_go(self.clone());
        if self.is_instance_valid() {
            FocusPicker::announce_without_it(self.clone());
        }
    }

    fn frame(&self, delta: f32) {
        if is_in_editor() {
            if is_turn_to_check_warnings(self.instance_id()) {
                FocusPicker::keep_camera_warning_current(self.clone());
            }
            return;
        }
        FocusPicker::keep_relay_open(self);
        if !self.is_instance_valid() {
            return;
        }
        let picker = self.bind();
        picker.state.watch_camera(self);
        // The focus or the camera may be back in the tree before the frame is over.
        let is_waiting =
            moves::is_moving(picker.state.selection.focused()) || moves::is_moving(&picker.state.last_camera);
        let is_due = picker.state.auto_update && !is_waiting;
        drop(picker);
        if is_due {
            FocusPicker::step(self.clone(), delta);
        }
    }

    fn tick(&self, _delta: f32) {
        if let Some(camera) = self.bind().state.active_camera(self) {
            Space::keep_open(&camera);
        }
    }

    fn early_input(&self, event: &Gd<InputEvent>) {
        if event.is_dynamic_class_of::<InputEventMouse>()
            && self.bind().state.listener.obeys(Device::of(event))
            && event.get_device() != EMULATED
        {
            self.clone().bind_mut().state.listener.pointer.follow(event, self.get_viewport());
        }
        FocusPicker::observe(self.clone(), event);
    }

    fn input(&self, event: &Gd<InputEvent>) {
        self.clone().bind_mut().state.listener.was_delivered = true;
        FocusPicker::hear(self.clone(), event, true);
    }

    /// The release may never come. A paused picker does not update, so the tip is told.
    fn notified(&self, what: NodeNotification) {
        if what == NodeNotification::TRANSLATION_CHANGED
            || self.clone().bind_mut().state.listener.held.take().is_none()
        {
            return;
        }
        let picker = NodeRef::to(self);
        moves::after_frame(move || {
            if let Some(picker) = picker.in_tree() {
                FocusPicker::announce(picker.clone());
            }
            run_postponed();
        });
    }
}
