//! The picker's life in the tree, and how the editor shows it.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::class::{FocusPicker, FocusPickerProperty as Property};
use super::state::{AimMode, PickerState};
use crate::binding::driver::{InputCallbacks, Lifecycle, Needs, attach_driver, leave_before_freeing};
use crate::binding::{
    Assigned, Finder, NodeRef, hide_unless, is_in_editor, is_turn_to_check_warnings, moves, node_finder,
    read, refresh_inspector, run_postponed,
};
use crate::input::InputSource;
use crate::input::offer_actions;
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
            (state.config.line_of_sight_enabled, state.tip.enabled, state.aim_mode)
        });
        hide_unless(
            property,
            &[
                (aim_mode == AimMode::Position, &["aim_position"]),
                (aim_mode != AimMode::Nearest, &["max_angle", "distance_weight", "switch_margin"]),
                (has_sight, &["occlusion_mask", "sight_rays_per_update"]),
                (has_tip, &["tip_needs_lock", "tip_style", "tip_format", "pad_family", "button_textures"]),
            ],
        );
        offer_actions(property);
        // Scripts may give it a Dictionary of any type, so only the inspector is told which to offer.
        if is_in_editor() && property.property_name == "button_textures" {
            let (text, object, resource) =
                (VariantType::STRING.ord(), VariantType::OBJECT.ord(), PropertyHint::RESOURCE_TYPE.ord());
            property.hint_info.hint = PropertyHint::TYPE_STRING;
            property.hint_info.hint_string = GString::from(&format!("{text}:;{object}/{resource}:Texture2D"));
        }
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
            self.state.picker.cancel_hold();
        }
    }

    fn assigned(mut this: Gd<Self>, property: Property) {
        refresh_inspector(
            this.clone().upcast(),
            matches!(property, Property::LineOfSightEnabled | Property::ShowTip | Property::AimMode),
        );
        if matches!(property, Property::Camera | Property::RequireCurrent) && this.is_inside_tree() {
            this.bind().state.watch_camera(&this.clone().upcast());
        }
        let mut bound = this.bind_mut();
        if property == Property::Enabled && !bound.state.enabled {
            bound.state.picker.let_go(0.0);
        }
        let has_effects = !bound.state.picker.effects.is_empty()
            || matches!(property, Property::LockCamera | Property::Enabled);
        drop(bound);
        if has_effects {
            Self::apply_effects(this);
        }
    }

    fn finder(&self) -> Option<Finder<Self>> {
        node_finder(self.to_gd())
    }
}

impl Lifecycle for Gd<FocusPicker> {
    fn needs(&self) -> Needs {
        let is_playing = !is_in_editor();
        Needs { frames: true, ticks: is_playing, input: is_playing, ..Needs::default() }
    }

    fn entered(&self, _is_back: bool) {
        let mut this = self.clone();
        let state = &mut this.bind_mut().state;
        state.set_out_of_tree(false);
        state.input = (!is_in_editor()).then(|| InputSource::open(self));
    }

    fn readied(&self) {
        self.bind().state.watch_camera(&self.clone().upcast());
    }

    fn exited(&self) {
        let mut this = self.clone();
        let mut bound = this.bind_mut();
        bound.state.set_out_of_tree(true);
        bound.state.input = None;
        let has_focus = bound.state.picker.focus().is_some();
        drop(bound);
        if has_focus {
            leave_before_freeing(this.upcast());
        }
    }

    fn left(&self) {
        // Handlers would find no tree, and there is nothing left to tell.
        if moves::has_quit() {
            return;
        }
        let mut this = self.clone();
        let mut bound = this.bind_mut();
        if let Some(caches) = &mut bound.state.caches {
            caches.members.let_go();
        }
        bound.state.picker.let_go(0.0);
        drop(bound);
        FocusPicker::apply_effects(self.clone());
        if self.is_instance_valid() {
            FocusPicker::emit_pending_without_it(this);
        }
    }

    fn frame(&self, delta: f32) {
        if is_in_editor() {
            if is_turn_to_check_warnings(self.instance_id()) {
                FocusPicker::keep_camera_warning_current(self.clone());
            }
            return;
        }
        let input = self.bind().state.input.clone().filter(|_| self.bind().state.reads_input());
        if let Some(input) = input {
            input.keep_open();
        }
        if !self.is_instance_valid() {
            return;
        }
        let mut this = self.clone();
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        state.watch_camera(&self.clone().upcast());
        // The focus or the camera may be back in the tree before the frame is over.
        let is_waiting = moves::is_moving(&state.focused()) || moves::is_moving(&state.last_camera);
        let (is_due, was_paused) = (state.auto_update && !is_waiting, std::mem::take(&mut state.is_paused));
        drop(bound);
        if is_due {
            FocusPicker::step(this, delta);
        } else if was_paused {
            FocusPicker::apply_effects(this);
        }
    }

    fn tick(&self, _delta: f32) {
        if Space::needs_keeping_open()
            && let Some(onlooker) = self.bind().state.onlooker(&self.clone().upcast())
        {
            Space::keep_open(&onlooker.camera);
        }
    }

    fn input(&self) -> Option<Rc<dyn InputCallbacks>> {
        Some(self.bind().state.input.clone()?)
    }

    fn notified(&self, what: NodeNotification) {
        if matches!(what, NodeNotification::PAUSED | NodeNotification::DISABLED) {
            let mut this = self.clone();
            let state = &mut this.bind_mut().state;
            // The release may never come.
            state.picker.cancel_hold();
            state.revision += 1;
            if !std::mem::replace(&mut state.is_paused, true) {
                watch_through_pause(NodeRef::to(self));
            }
        }
    }
}

/// A paused picker does not update. Its tip must still go, and so must its focus if the game cuts away.
fn watch_through_pause(picker: NodeRef<FocusPicker>) {
    moves::after_frame(move || {
        let Some(mut this) = picker.in_tree().filter(|this| this.bind().state.is_paused).cloned() else {
            return;
        };
        let mut bound = this.bind_mut();
        if !bound.state.is_focus_in_group() || bound.is_away() {
            bound.state.picker.stand_by(0.0);
        }
        if bound.state.picker.focus().is_some() {
            watch_through_pause(picker);
        }
        drop(bound);
        FocusPicker::apply_effects(this);
        run_postponed();
    });
}
