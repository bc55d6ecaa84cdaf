//! A hidden layer that nothing listens to only counts lifetimes down, until a script asks it something.

use godot::prelude::*;

use super::class::IndicatorLayer;
use super::dials;
use super::update::Elapsed;
use crate::marker::{Absent, Store, emit_pending, is_watched};

impl IndicatorLayer {
    /// Returns whether it has slept through this frame.
    pub(super) fn doze(this: &mut Gd<Self>, elapsed: Elapsed) -> bool {
        let id = this.instance_id();
        let Some(shared) =
            Store::find(id).filter(|_| !this.is_visible_in_tree() && !dials::show_markers_of(id))
        else {
            return false;
        };
        let has_listeners =
            ["indicator_added", "indicator_removed"].iter().any(|&signal| this.has_connections(signal));
        let is_paused = this.get_tree().is_paused();
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        let has_listener = |cursor: &mut usize| is_watched(&shared.borrow(), cursor);
        let is_inviting = state.audience.is_none() || shared.borrow().next_to_invite.is_some();
        if has_listeners || is_inviting || !state.sleep.step(elapsed.real, has_listener) {
            return false;
        }
        Store::take_in_changes();
        let mut store = shared.borrow_mut();
        store.use_default_style(&state.default_style);
        drop(bound);
        store.refresh_styles();
        store.pass_time(if is_paused { 0.0 } else { elapsed.game });
        store.wake = Some(Self::wake);
        drop(store);
        emit_pending(&shared);
        true
    }

    fn wake(id: InstanceId) {
        let Some(mut this) = Gd::<Self>::try_from_instance_id(id).ok().filter(|this| this.is_inside_tree())
        else {
            return;
        };
        this.bind_mut().state.sleep.stay_awake();
        Self::update(this.clone(), Elapsed::default(), Absent::Await);
        if this.is_instance_valid() && this.is_inside_tree() {
            Self::test_occlusion(this.clone());
        }
        if this.is_instance_valid() {
            Self::update(this, Elapsed::default(), Absent::Await);
        }
    }
}
