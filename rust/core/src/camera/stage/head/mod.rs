//! Where the arm starts: the pivot with no lag, kept under any ceiling and out of any wall.

mod anchor;

use glam::Vec3A;

use self::anchor::Anchor;
use super::work::{Lag, Stage, Work};
use crate::camera::damped_length::DampedLength;
use crate::camera::world::{Probe, World};

#[derive(Clone, Debug, Default)]
pub struct Head {
    rise: DampedLength,
    anchor: Anchor,
}

impl Stage for Head {
    fn step(&mut self, work: &mut Work) {
        let (config, target) = (&work.config, work.state.target);
        let (up, height) = (Vec3A::Y * config.pivot_height.signum(), config.pivot_height.abs());
        if let Some(world) = &mut work.world {
            let sizes = Probe::sizes(config.collision_radius, work.frame.near_plane_radius);
            let headroom = headroom(target, up, height, sizes[0].with_skins(5.0), world);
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
