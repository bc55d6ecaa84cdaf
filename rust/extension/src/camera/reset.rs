//! Starting a reset, and emitting the signals of resets.

use godot::prelude::*;
use sightline_core::camera::ResetEvent;

use super::class::ShoulderChaseCamera;
use crate::binding::signals;

impl ShoulderChaseCamera {
    pub(super) fn start_reset(mut this: Gd<Self>) {
        if !this.bind().state.is_locked_on() {
            let facing = this.bind().state.facing(&this.clone().upcast());
            this.bind_mut().state.rig.reset_now(facing);
            Self::emit_reset_events(this);
        }
    }

    pub(super) fn start_recentering(&mut self) {
        let (camera, state) = (self.to_gd().upcast(), &mut self.state);
        if let Some(facing) = state.facing_axes(&camera).filter(|_| !state.is_locked_on()) {
            state.rig.recenter(facing);
        }
    }

    pub(super) fn emit_reset_events(mut this: Gd<Self>) {
        while this.is_instance_valid()
            && let Some(event) = { this.bind_mut().state.rig.next_reset_event() }
        {
            signals::queue_on(&this, move |camera| match event {
                ResetEvent::Started { heading } => camera.signals().reset_started().emit(f64::from(heading)),
                ResetEvent::Finished => camera.signals().reset_finished().emit(),
            });
        }
        signals::drain();
    }
}
