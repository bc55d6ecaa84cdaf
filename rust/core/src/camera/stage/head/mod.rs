//! Where the arm starts: the pivot with no lag, kept under any ceiling and out of any wall.

mod anchor;

use glam::Vec3A;

use self::anchor::Anchor;
use super::work::{Lag, Stage, Work};
use crate::camera::damped_length::DampedLength;
use crate::camera::world::{Intruder, Probe, World};

#[derive(Clone, Debug, Default)]
pub struct Head {
    rise: DampedLength,
    anchor: Anchor,
    /// Whether the last step found no ceiling below the pivot.
    is_in_the_open: bool,
}

impl Stage for Head {
    fn step(&mut self, work: &mut Work) {
        let (config, target) = (&work.config, work.state.target);
        let (up, height) = (Vec3A::Y * config.pivot_height.signum(), config.pivot_height.abs());
        if let Some(world) = &mut work.world {
            let sizes = Probe::sizes(config.collision_radius, work.frame.near_plane_radius);
            let headroom = self.headroom(target, up, height, sizes[0].with_skins(5.0), world);
            let height = self.rise.step(height, headroom, config, work.real_delta);
            (work.arm.head, work.probe) =
                self.anchor.step(target + up * height, sizes, work.real_delta, world);
            keep_lag_clear(&mut work.state.lag, work.arm.head, work.probe.with_skins(3.0), world);
        } else {
            work.arm.head = target + up * self.rise.length(height) + self.anchor.push;
        }
        work.arm.lag = work.state.lag.total();
    }

    fn reset(&mut self) {
        *self = Self::default();
    }
}

/// The smoothed position is not left behind a corner. A sphere of `radius` is clear at `head`.
/// The lead is left alone, since cutting it at each pillar ahead would jolt the view.
fn keep_lag_clear(lag: &mut Lag, head: Vec3A, radius: f32, world: &mut World) {
    let behind = lag.trail + Vec3A::Y * lag.slack;
    if behind.length() > radius * 0.5 {
        let share = world.sweep(head, behind, radius);
        lag.trail *= share;
        lag.slack *= share;
    }
}

impl Head {
    /// How far the pivot can rise. A ray, from a little way up, since a target's origin is often on
    /// the floor, where no sphere fits.
    fn headroom(&mut self, target: Vec3A, up: Vec3A, height: f32, clearance: f32, world: &mut World) -> f32 {
        let start = height * 0.25;
        let (from, span) = (target + up * start, height + clearance - start);
        let share = world.ray(from, up * span);
        let ceiling = start + span * share;
        // What has come into the target's chest from the side is on its way through, and is no ceiling.
        let intruder = (ceiling < height).then(|| world.intruder(from, target + up * height)).flatten();
        let is_passing = intruder.is_some_and(|body| self.is_in_the_open || body == Intruder::Movable);
        self.is_in_the_open = is_passing || ceiling >= height;
        if is_passing || share >= 1.0 { height } else { (ceiling - clearance).max(start).min(height) }
    }
}
