//! Where the arm starts: the pivot with no lag, kept under any ceiling and out of any wall.

mod anchor;
mod probe;

use glam::Vec3A;
pub use probe::Probe;

use self::anchor::Anchor;
use crate::camera::damped_length::DampedLength;
use crate::camera::world::World;
use crate::camera::{CameraFrame, Config};

#[derive(Clone, Debug, Default)]
pub struct Head {
    rise: DampedLength,
    anchor: Anchor,
}

impl Head {
    /// The place if nothing is asked of the world.
    pub fn place(&self, target: Vec3A, height: f32) -> Vec3A {
        target + Vec3A::Y * self.rise.length(height.abs()).copysign(height) + self.anchor.push
    }

    /// The place, and the largest probe that is in no body there.
    pub fn step(
        &mut self,
        target: Vec3A,
        height: f32,
        config: &Config,
        frame: &CameraFrame,
        world: &mut World,
    ) -> (Vec3A, Probe) {
        let sizes = Probe::sizes(config.collision_radius, frame.near_plane_radius);
        let up = Vec3A::Y * height.signum();
        let headroom = headroom(target, up, height.abs(), sizes[0].with_skins(5.0), world);
        let height = self.rise.step(height.abs(), headroom, config, frame.delta);
        self.anchor.step(target + up * height, sizes, frame.delta, world)
    }
}

/// How far the pivot can rise. A ray, from a little way up, since a target's origin is often on
/// the floor, where no sphere fits.
fn headroom(target: Vec3A, up: Vec3A, height: f32, clearance: f32, world: &mut World) -> f32 {
    let start = height * 0.25;
    let span = height + clearance - start;
    match world.ray(target + up * start, up * span) {
        share if share < 1.0 => (start + span * share - clearance).max(start).min(height),
        _ => height,
    }
}
