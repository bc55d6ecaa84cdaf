//! One update of the picker, and the changes of focus that it makes.

use godot::prelude::*;

use super::FocusPicker;
use super::lifecycle::PickerState;
use super::signals::PendingSignal;
use super::survey::Survey;
use crate::binding::NodeRef;

impl PickerState {
    /// Records a change, and the signals that it owes.
    pub fn focus_on(&mut self, node: NodeRef<Node3D>, is_locked: bool) {
        let is_locked = is_locked && node.get().is_some();
        let has_moved = node != self.focused;
        if has_moved {
            let previous = std::mem::replace(&mut self.focused, node.clone());
            self.pending_signals.push_back(PendingSignal::Focus { current: node.clone(), previous });
        }
        if is_locked != self.lock.is_some() || (is_locked && has_moved) {
            self.lock = is_locked.then_some(0.0);
            self.pending_signals.push_back(PendingSignal::Lock(if is_locked {
                node
            } else {
                NodeRef::default()
            }));
        }
    }
}

impl FocusPicker {
    pub(super) fn update(mut this: Gd<Self>, delta: f32) {
        if this.bind().state.is_surveying || this.bind().state.is_away {
            return;
        }
        let Some(mut survey) = Survey::begin(&mut this) else { return Self::let_go(this) };
        if !Self::holds_lock(&mut this, &mut survey, delta) && this.is_instance_valid() {
            let (scope, current) = (this.bind().state.config.focus_scope(), this.bind().state.focused.id());
            let rays = {
                let state = &this.bind().state;
                if state.line_of_sight_enabled { state.sight_rays_per_update } else { 0 }
            };
            let best = survey.choose(scope, current, rays as usize);
            Self::commit(&mut this, best, false);
        }
        drop(survey);
        Self::announce(this);
    }

    fn holds_lock(this: &mut Gd<Self>, survey: &mut Survey, delta: f32) -> bool {
        let (Some(lost_for), focused) = (this.bind().state.lock, this.bind().state.focused.clone()) else {
            return false;
        };
        let config = this.bind().state.config.clone();
        let Some(target) = survey.find(&focused) else { return false };
        let is_held = target.measure.distance <= config.lock_reach() && survey.can_see(&target);
        let lost_for = if is_held { 0.0 } else { lost_for + delta };
        if !this.is_instance_valid() {
            return false;
        }
        // A script may have released it meanwhile.
        let state = &mut this.bind_mut().state;
        state.lock = state.lock.and(Some(lost_for));
        state.lock.is_some() && (is_held || lost_for < config.lock_grace_time)
    }

    /// The scripts that a survey ran may have freed the picker, switched it off or moved the node.
    pub(super) fn commit(this: &mut Gd<Self>, node: NodeRef<Node3D>, is_locked: bool) {
        if this.is_instance_valid() && this.is_inside_tree() && this.bind().state.enabled {
            this.bind_mut().state.focus_on(node.in_tree().cloned().into(), is_locked);
        }
    }

    pub(super) fn let_go(mut this: Gd<Self>) {
        this.bind_mut().state.focus_on(NodeRef::default(), false);
        Self::announce(this);
    }
}
