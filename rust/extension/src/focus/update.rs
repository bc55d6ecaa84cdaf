//! One update of the picker, and the changes of focus that it makes.

use godot::prelude::*;

use super::FocusPicker;
use super::survey::Survey;
use crate::binding::NodeRef;
use crate::input::check_action;

impl FocusPicker {
    pub(super) fn update(mut this: Gd<Self>, delta: f32) {
        if this.bind().state.is_surveying || this.bind().state.is_away {
            return;
        }
        let Some(mut survey) = Survey::begin(&mut this) else {
            return if this.is_instance_valid() {
                Self::let_go(this)
            };
        };
        if !Self::holds_lock(&mut this, &mut survey, delta) && this.is_instance_valid() {
            let (scope, current) =
                (this.bind().state.config.focus_scope(), this.bind().state.selection.focused().id());
            let rays = {
                let state = &this.bind().state;
                if state.line_of_sight_enabled { state.sight_rays_per_update } else { 0 }
            };
            let best = survey.choose(scope, current, rays as usize);
            Self::commit(&mut this, best, None);
        }
        drop(survey);
        if !this.is_instance_valid() {
            return;
        }
        let completed = this.bind_mut().step_hold(delta);
        Self::announce(this.clone());
        if let Some(completed) = completed.filter(|_| this.is_instance_valid()) {
            Self::activate(this, &completed);
        }
    }

    /// An update that time has passed for, with the input since the last.
    pub(super) fn step(mut this: Gd<Self>, delta: f32) {
        let id = this.instance_id();
        let mut bound = this.bind_mut();
        let Self { state, diagnostics, .. } = &mut *bound;
        let (reads_input, listener) = (state.reads_input(), &mut state.listener);
        if reads_input {
            check_action(id, "lock_action", &listener.lock_action, diagnostics);
        }
        let mut flicks = listener.flick.step(listener.clock.real_time(delta));
        flicks.retain(|_| reads_input && listener.flick_enabled);
        drop(bound);
        for direction in flicks {
            if this.is_instance_valid() && Self::is_locked(this.clone()) {
                let mut this = this.clone();
                let target = Self::target_toward(&mut this, direction);
                Self::lock_on(this, target);
            }
        }
        if this.is_instance_valid() {
            Self::update(this, delta);
        }
    }

    /// The scripts that a survey ran may have freed the picker, switched it off or moved the node.
    pub(super) fn commit(this: &mut Gd<Self>, node: NodeRef<Node3D>, lock: Option<NodeRef<Node3D>>) {
        if this.is_instance_valid() && this.is_inside_tree() && this.bind().state.enabled {
            this.bind_mut().state.selection.focus_on(node.in_tree().cloned().into(), lock);
        }
    }

    pub(super) fn let_go(mut this: Gd<Self>) {
        this.bind_mut().state.selection.focus_on(NodeRef::default(), None);
        Self::announce(this);
    }
}
