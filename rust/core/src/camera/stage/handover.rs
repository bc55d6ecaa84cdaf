use glam::Vec3A;

use crate::camera::easing::{progressed, smoothstep};

/// The way from an old target to a new one. The old may be gone, so it is taken to go on as it was going.
#[derive(Clone, Copy, Debug)]
pub struct Handover {
    pub position: Vec3A,
    pub velocity: Vec3A,
    progress: f32,
}

impl Handover {
    pub fn new(position: Vec3A, velocity: Vec3A) -> Self {
        Self { position, velocity, progress: 0.0 }
    }

    /// The new target's.
    pub fn share(&self) -> f32 {
        smoothstep(self.progress)
    }

    pub fn step(&mut self, duration: f32, delta: f32) {
        self.position += self.velocity * delta;
        self.progress = progressed(self.progress, duration, delta);
    }
}
