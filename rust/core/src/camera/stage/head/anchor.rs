use glam::Vec3A;

use crate::camera::world::{Probe, World};
use crate::easing::decay;

/// Longer than a physics tick, or the anchor would ease back between the steps of a moving body.
const HOLD_TIME: f32 = 0.1;
const RETURN_HALF_LIFE: f32 = 0.08;
const MOST_PUSHES: usize = 5;
const NEGLIGIBLE: f32 = 1e-4;
/// A probe this small that meets a body has its centre in it.
const POINT_RADIUS: f32 = 0.01;

/// Where sweeps start: the pivot, moved out of whatever the probe would overlap there.
///
/// The move is carried from step to step. Found afresh, it would flip from one face to another
/// of a body that passes through the pivot.
#[derive(Clone, Debug, Default)]
pub struct Anchor {
    pub push: Vec3A,
    hold_left: f32,
    /// No way out was found, and none is looked for until the pivot itself is in the open.
    is_buried: bool,
}

impl Anchor {
    /// A centre near `pivot`, and the first of `sizes` that is in no body there.
    pub fn step(&mut self, pivot: Vec3A, sizes: [Probe; 5], delta: f32, world: &mut World) -> (Vec3A, Probe) {
        let eased = self.push * decay(RETURN_HALF_LIFE, (delta - self.hold_left).max(0.0));
        let eased = if eased.length() > NEGLIGIBLE { eased } else { Vec3A::ZERO };
        let stays_buried = self.is_buried && is_inside(pivot, world);
        let found = if stays_buried { None } else { find(pivot, eased, sizes, world) };
        self.is_buried = found.is_none();
        let (centre, probe) = found.unwrap_or((pivot + eased, sizes[1]));

        let push = centre - pivot;
        let has_grown = push.length() > self.push.length() + NEGLIGIBLE;
        self.hold_left = if has_grown { HOLD_TIME } else { (self.hold_left - delta).max(0.0) };
        self.push = push;
        (centre, probe)
    }
}

fn find(pivot: Vec3A, offset: Vec3A, sizes: [Probe; 5], world: &mut World) -> Option<(Vec3A, Probe)> {
    sizes.into_iter().find_map(|probe| {
        // What the probe can reach is in sight of the pivot only while it holds the pivot. That is
        // given up only where the near plane would not fit anyway.
        let attempt = |offset, world: &mut World| {
            way_out(pivot, offset, probe, world).filter(|centre| {
                centre.distance(pivot) <= probe.radius || world.escape(pivot, sizes[3].radius).is_some()
            })
        };
        let mut centre = attempt(offset, world);
        if centre.is_none() && offset != Vec3A::ZERO && !is_inside(pivot, world) {
            centre = attempt(Vec3A::ZERO, world);
        }
        Some((centre?, probe))
    })
}

fn is_inside(point: Vec3A, world: &mut World) -> bool {
    world.escape(point, POINT_RADIUS).is_some()
}

/// Pushes a probe from `pivot + offset` until it is free, with room for every later sweep's skin.
fn way_out(pivot: Vec3A, offset: Vec3A, probe: Probe, world: &mut World) -> Option<Vec3A> {
    let radius = probe.with_skins(4.0);
    let mut centre = pivot + offset;
    for _ in 0..MOST_PUSHES {
        // Even the smallest push is taken, or a probe that eases back onto a wall would saw to and fro.
        let push = world.escape(centre, radius).unwrap_or_default();
        centre += push;
        if centre.distance(pivot) > radius * 2.0 {
            return None;
        }
        if push.length() < probe.skin * 0.25 {
            return (centre == pivot || world.ray(pivot, centre - pivot) >= 1.0).then_some(centre);
        }
    }
    None
}
