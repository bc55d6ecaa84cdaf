//! Has what is in the way of the camera's picture dissolve.

use godot::prelude::*;

use super::class::ShoulderChaseCamera;
use super::see_through::Fighters;
use super::state::CameraState;
use crate::binding::{NodeRef, is_headless, is_in_editor};
use crate::materials::dissolve;
use crate::world::Roster;

/// With all dissolving turned off.
const FRAMES_BETWEEN_CHECKS: u32 = 5;

impl ShoulderChaseCamera {
    /// For when it has entered the tree, and connected to `frame_pre_draw`.
    pub(super) fn start_dissolving(&mut self) {
        if !is_in_editor() && !is_headless() {
            self.state.see_through.get_or_insert_default();
            dissolve::join(self.base().instance_id());
        }
    }

    /// For the moment before drawing, once its pose is final.
    pub(super) fn request_dissolving(mut this: Gd<Self>) {
        let is_current = this.is_current();
        let (see_through, fighters, alarm, eye) = {
            let state = &mut this.bind_mut().state;
            (
                state.see_through.take(),
                is_current.then(|| state.fighters()).flatten(),
                state.alarm.clone(),
                state.shot.position,
            )
        };
        let Some(mut see_through) = see_through else { return };
        match fighters {
            Some(fighters) => alarm.set(see_through.update(&this.clone().upcast(), &fighters), eye),
            None => {
                see_through.rest();
                alarm.set(if is_current { FRAMES_BETWEEN_CHECKS } else { 0 }, eye);
            }
        }
        if this.is_instance_valid() {
            this.bind_mut().state.see_through = Some(see_through);
        }
    }
}

impl CameraState {
    /// None if nothing is to dissolve.
    fn fighters(&mut self) -> Option<Fighters> {
        let obstacles = &mut self.obstacles;
        if !self.fade_target && !obstacles.sees_through_characters && obstacles.see_through_group.is_empty() {
            return None;
        }
        let target = self.former_targets.last.in_tree()?.clone();
        Some(Fighters {
            roster: obstacles.roster.get_or_insert_with(|| Roster::of(&target.get_tree())).clone(),
            target,
            eye: self.shot.position,
            head: self.shot.head,
            up: self.shot.up,
            enemy: self.locked_point.map(|point| (self.lock_on.node.clone(), point)),
            floor: if obstacles.floor.is_stood_on {
                obstacles.floor.body.clone()
            } else {
                NodeRef::default()
            },
            distance: self.rig.asked_distance(),
            fade: self.fade_target.then_some((self.shot.target_fade, self.rig.config.fade_distance)),
            characters: obstacles.sees_through_characters,
            group: obstacles.see_through_group.clone(),
        })
    }
}
