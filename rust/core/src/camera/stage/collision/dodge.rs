//! Thin things do not block the arm, but the near plane must still not enter one.

use glam::Vec3A;

use crate::camera::world::World;
use crate::easing::decay;

const NEGLIGIBLE: f32 = 0.002;
const STEP: f32 = 0.05;
const MOST_STEPS: usize = 128;
const HALVINGS: usize = 4;
const RETURN_HALF_LIFE: f32 = 0.06;

/// From the arm's end to the camera.
#[derive(Clone, Debug, Default)]
pub struct Dodge(pub Vec3A);

impl Dodge {
    /// Where the camera goes, at or near `offset` from `head`.
    pub fn step(&mut self, head: Vec3A, offset: Vec3A, radius: f32, delta: f32, world: &mut World) -> Vec3A {
        let end = head + offset;
        if !world.met_thin && self.0 == Vec3A::ZERO {
            return end;
        }
        let eased = self.0 * decay(RETURN_HALF_LIFE, delta);
        let eased = if eased.length() > NEGLIGIBLE { eased } else { Vec3A::ZERO };
        let way = offset.normalize_or_zero();
        let place = world
            .slide(end + eased, radius)
            .filter(|place| place.distance(end) < radius * 2.0 + world.thin_width())
            .filter(|&place| !world.overlaps(place, radius, way))
            .filter(|&place| place == end || world.is_clear(head, place - head, radius))
            .unwrap_or_else(|| retreat(head, offset, radius, world));
        self.0 = place - end;
        place
    }
}

/// The clear place on the arm that is nearest its end, for when there is no way round.
fn retreat(head: Vec3A, offset: Vec3A, radius: f32, world: &mut World) -> Vec3A {
    let (way, length) = offset.normalize_and_length();
    let place = |short: f32| if length > 0.0 { head + way * (length - short).max(0.0) } else { head };
    let mut is_clear = |short: f32| !world.overlaps(place(short), radius, way);
    let tries = (0..MOST_STEPS).map(|steps| STEP * steps as f32);
    match tries.take_while(|&short| short < length + STEP).find(|&short| is_clear(short)) {
        Some(clear) if clear > 0.0 => {
            let steps = (1..=HALVINGS).map(|halvings| STEP / (1 << halvings) as f32);
            place(steps.fold(clear, |clear, step| if is_clear(clear - step) { clear - step } else { clear }))
        }
        _ => head + offset,
    }
}
