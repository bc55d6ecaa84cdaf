//! Lets a camera with nothing near its line of sight skip the frames between two searches.

use std::cell::Cell;

use glam::Vec3A;
use sightline_core::camera::Shot;
use sightline_core::dissolve::View;

/// It is kept outside the camera, since binding that would be most of the cost.
#[derive(Default)]
pub struct Alarm {
    frames_left: Cell<u32>,
    eye: Cell<Vec3A>,
}

impl Alarm {
    pub fn set(&self, frames: u32, eye: Vec3A) {
        self.frames_left.set(frames);
        self.eye.set(eye);
    }

    /// For each new pose.
    pub fn note(&self, shot: &Shot) {
        if shot.target_fade > 0.0 || shot.position.distance(self.eye.get()) > View::MARGIN {
            self.frames_left.set(0);
        }
    }

    /// For each frame.
    pub fn rings(&self) -> bool {
        self.frames_left.replace(self.frames_left.get().saturating_sub(1)) == 0
    }
}
