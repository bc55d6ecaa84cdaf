//! The way that the camera flies in a blend or to a new target: straight if it can, and else bowed round what is between.

use glam::{FloatExt, Vec3A};

use crate::camera::world::World;

/// The heights of the bows that are tried, as shares of the path's length.
const BOWS: [f32; 4] = [0.1, 0.2, 0.35, 0.55];
const SEGMENTS: usize = 8;
/// Kept from walls beyond the near plane's own radius, if there is a way that allows it.
const CLEARANCE: f32 = 0.05;
/// The player is no obstacle to the camera's sweeps, but a reverse shot must not go through their head.
const HEAD_RADIUS: f32 = 0.6;
const STEP: f32 = 0.05;
const MOST_STEPS: usize = 64;
const HALVINGS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub from: Vec3A,
    pub to: Vec3A,
    /// From the middle of the straight line to the middle of the path.
    pub bow: Vec3A,
}

impl Path {
    pub fn at(&self, share: f32) -> Vec3A {
        self.from.lerp(self.to, share) + self.bow * (4.0 * share * (1.0 - share))
    }

    /// The least bow that is clear. With none, the path is straight.
    pub fn find_bow(&self, head: Vec3A, up: Vec3A, radius: f32, world: &mut World) -> Vec3A {
        let (way, length) = (self.to - self.from).normalize_and_length();
        let inward = (head - self.from).reject_from_normalized(way);
        let aside = way.cross(up).normalize_or_zero();
        let aside = if aside.dot(inward) > 0.0 { -aside } else { aside };
        let ways = [aside, up, inward.normalize_or_zero(), -aside];
        let bows = BOWS.into_iter().flat_map(|share| ways.map(|way| way * length * share));
        let mut bows = std::iter::once(Vec3A::ZERO).chain(bows);
        bows.find(|&bow| Self { bow, ..*self }.is_clear(head, radius + CLEARANCE, world)).unwrap_or_default()
    }

    /// The place nearest that share of the path at which a sphere is in nothing. So the camera slides
    /// round what it grazes, and crosses a wall that it must in one frame.
    pub fn clear_place(&self, share: f32, radius: f32, world: &mut World) -> Vec3A {
        let (place, (way, length)) = (self.at(share), (self.to - self.from).normalize_and_length());
        let (across, upright) = way.any_orthonormal_pair();
        let is_blocked = |place, world: &mut World| {
            world.overlaps(place, radius, way)
                || [way, across, upright]
                    .into_iter()
                    .any(|axis| world.is_enclosed(place, axis * STEP * MOST_STEPS as f32))
        };
        let nearer_end = share.round();
        if length == 0.0 || !is_blocked(place, world) {
            return place;
        }
        let slid = world.slide(place, radius).filter(|slid| slid.distance(place) < radius * 2.0);
        // A camera that was put in a body must still be reached. Bodies that come before that one are kept out of.
        let mut rest =
            (1..SEGMENTS).map(|part| self.at(share.lerp(nearer_end, part as f32 / SEGMENTS as f32)));
        if world.overlaps(self.at(nearer_end), radius * 0.1, way)
            && rest.all(|place| is_blocked(place, world))
        {
            return slid.unwrap_or(place);
        }
        if let Some(slid) = slid.filter(|&slid| !is_blocked(slid, world)) {
            return slid;
        }
        let around = |metres: f32| {
            [
                self.at((share + metres / length).clamp(0.0, 1.0)),
                place + across * metres,
                place + upright * metres,
            ]
        };
        let steps = (1..=MOST_STEPS).flat_map(|steps| [STEP, -STEP].map(|step| step * steps as f32));
        let mut tries = steps.flat_map(|metres| (0..3).map(move |way| (metres, way)));
        let Some((metres, way)) = tries.find(|&(metres, way)| !is_blocked(around(metres)[way], world)) else {
            return place;
        };
        // Whole steps would have the camera saw to and fro along the surface.
        let nearest = (1..=HALVINGS).fold(metres, |clear, halvings| {
            let nearer = clear - (STEP / (1 << halvings) as f32).copysign(metres);
            if is_blocked(around(nearer)[way], world) { clear } else { nearer }
        });
        around(nearest)[way]
    }

    fn is_clear(&self, head: Vec3A, radius: f32, world: &mut World) -> bool {
        let berth = HEAD_RADIUS.min(head.distance(self.from).min(head.distance(self.to)) * 0.5);
        (0..SEGMENTS).all(|segment| {
            let [from, to] = [segment, segment + 1].map(|end| self.at(end as f32 / SEGMENTS as f32));
            let nearest = (head - from).dot(to - from) / from.distance_squared(to).max(1e-12);
            from.lerp(to, nearest.clamp(0.0, 1.0)).distance(head) >= berth
                && world.is_clear(from, to - from, radius)
        })
    }
}
