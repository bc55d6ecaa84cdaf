//! One update of the picker, and the changes of focus that it makes.

use godot::prelude::*;

use super::FocusPicker;
use super::survey::Survey;
use crate::binding::NodeRef;

impl FocusPicker {
    pub(super) fn update(mut this: Gd<Self>, delta: f32) {
        if this.bind().state.is_surveying || this.bind().state.is_away {
            return;
        }
        let Some(mut survey) = Survey::begin(&mut this) else { return Self::let_go(this) };
        if !Self::holds_lock(&mut this, &mut survey, delta) && this.is_instance_valid() {
            let (scope, current) =
                (this.bind().state.config.focus_scope(), this.bind().state.selection.focused().id());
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
        let picker = this.bind();
        let (focused, config) = (picker.state.selection.focused().clone(), picker.state.config.clone());
        let is_locked = picker.state.selection.is_locked();
        drop(picker);
        let Some(target) = is_locked.then(|| survey.find(&focused)).flatten() else { return false };
        let is_held = target.measure.distance <= config.lock_reach() && survey.can_see(&target);
        // A script may have freed the picker or released the lock meanwhile.
        this.is_instance_valid()
            && this.bind_mut().state.selection.keeps_lock(is_held, delta, config.lock_grace_time)
    }

    /// The scripts that a survey ran may have freed the picker, switched it off or moved the node.
    pub(super) fn commit(this: &mut Gd<Self>, node: NodeRef<Node3D>, is_locked: bool) {
        if this.is_instance_valid() && this.is_inside_tree() && this.bind().state.enabled {
            this.bind_mut().state.selection.focus_on(node.in_tree().cloned().into(), is_locked);
        }
    }

    pub(super) fn let_go(mut this: Gd<Self>) {
        this.bind_mut().state.selection.focus_on(NodeRef::default(), false);
        Self::announce(this);
    }
}
