//! What a blend does besides moving the picture: keeping the other camera ready, and handing over to it.

use godot::classes::{Camera3D, Engine};
use godot::prelude::*;
use sightline_core::camera::{Destination, Pose};

use super::class::ShoulderChaseCamera;
use super::controls::MouseLook;
use super::other_camera::pose_of;
use super::state::CameraState;
use crate::binding::{run_postponed, signals};

impl CameraState {
    pub fn pose_of(&self, other: &Gd<Camera3D>, own: &Gd<Camera3D>) -> Option<Pose> {
        pose_of(other, own, self.fov.base(own), self.rig.own_up())
    }

    /// The other camera of a blend that is under way.
    pub fn read_other_camera(&self, own: &Gd<Camera3D>) -> Option<Pose> {
        let other = self.other_camera.get()?;
        if let Ok(mut chase) = other.clone().try_cast::<ShoulderChaseCamera>() {
            chase.bind_mut().state.watch();
        }
        self.pose_of(other, own)
    }

    pub fn watch(&mut self) {
        self.watched_in_frame = Some(Engine::singleton().get_process_frames());
    }

    /// Whether a blend or a picker uses this camera, which must then keep out of walls.
    pub fn is_watched(&mut self) -> bool {
        self.watched_in_frame.take_if(|frame| *frame + 1 < Engine::singleton().get_process_frames());
        self.watched_in_frame.is_some()
    }

    pub fn hand_pointer_to(&mut self, other: &mut Self) {
        if other.captures_pointer() {
            self.listener.pointer.hand_to(&mut other.listener.pointer);
        }
    }

    pub fn take_pointer_back(&mut self) {
        if std::mem::take(&mut self.listener.has_lent_pointer) && self.captures_pointer() {
            self.listener.pointer.capture();
        }
    }

    fn captures_pointer(&self) -> bool {
        self.controls.enabled && self.controls.mouse_look == MouseLook::Capture
    }
}

impl ShoulderChaseCamera {
    /// Ends a blend that has arrived, or that another camera has cut away from. The signal of one that took no
    /// time `is_deferred`, so that a script can wait for it after the call.
    pub(super) fn end_blend_if_over(mut this: Gd<Self>, is_deferred: bool) {
        let is_current = this.is_inside_tree() && this.is_current();
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        let destination = state.rig.take_finished_blend();
        if destination.is_none() && (is_current || !state.rig.cancel_blend()) {
            return;
        }
        let other = std::mem::take(&mut state.other_camera);
        let mut successor =
            other.in_tree().filter(|_| is_current && destination == Some(Destination::Other)).cloned();
        if let Some(successor) = &successor {
            state.listener.has_lent_pointer |= state.listener.pointer.is_ours();
            if let Ok(mut chase) = successor.clone().try_cast::<Self>() {
                state.hand_pointer_to(&mut chase.bind_mut().state);
            }
            state.stop_listening();
        }
        drop(bound);
        // Handlers find the pointer as the blend has left it.
        run_postponed();
        let queue =
            |this: &Gd<Self>| signals::queue_on(this, |camera| camera.signals().blend_finished().emit());
        if is_deferred {
            this.run_deferred_gd(move |this| {
                queue(&this);
                signals::drain();
            });
        }
        successor.iter_mut().for_each(|successor| successor.make_current());
        if !is_deferred {
            queue(&this);
        }
    }
}
