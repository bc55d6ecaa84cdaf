//! Sorts bodies by how they move: with the target's floor, not at all, or some other way.

use glam::{Affine3A, Vec3A};

use super::frame::MOST_PASSING;
use crate::geometry::InverseOrNan;

/// In metres a second. A slower body is at rest, and a faster one has jumped.
const SLOWEST: f32 = 0.3;
const FASTEST: f32 = 100.0;
/// Velocities that differ by less than this share are those of one train.
const ALIKE: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
pub struct Motion {
    velocity: Vec3A,
    goes_with_floor: bool,
    /// From the target to its origin.
    pub distance: f32,
}

impl Motion {
    /// From its poses and the floor's, `seconds` apart.
    pub fn of(
        [before, now]: [Affine3A; 2],
        floor: Option<[Affine3A; 2]>,
        target: Vec3A,
        seconds: f32,
    ) -> Self {
        let (from, to) = (before.translation, now.translation);
        let carried =
            floor.map_or(from, |[before, now]| (now * before.inverse_or_nan()).transform_point3a(from));
        Self {
            velocity: (to - from) / seconds,
            goes_with_floor: carried.distance(to) < SLOWEST * seconds,
            distance: to.distance(target),
        }
    }

    /// Whether it moves, and not with the floor.
    pub fn is_traffic(&self) -> bool {
        !self.goes_with_floor && (SLOWEST..FASTEST).contains(&self.velocity.length())
    }
}

/// The groups that are foreseen apart from the floor: what stands still, and what moves as the nearest traffic does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub velocities: [Option<Vec3A>; MOST_PASSING],
}

impl Traffic {
    pub fn of(bodies: impl Iterator<Item = Motion>, is_riding: bool) -> Self {
        let nearest = bodies.filter(Motion::is_traffic).min_by(|a, b| a.distance.total_cmp(&b.distance));
        Self { velocities: [is_riding.then_some(Vec3A::ZERO), nearest.map(|body| body.velocity)] }
    }

    pub fn group_of(&self, body: &Motion) -> Option<usize> {
        let is_alike =
            |velocity: Vec3A| velocity.distance(body.velocity) < SLOWEST.max(velocity.length() * ALIKE);
        self.velocities.iter().position(|velocity| !body.goes_with_floor && velocity.is_some_and(is_alike))
    }
}
