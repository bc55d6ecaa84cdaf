//! How much of an arm there is room for. It gives up its shoulder first, then its rise, then its length.

use glam::{Vec2, Vec3A};

use crate::camera::arm::{Arm, MOST_DUCK};
use crate::camera::heading::right;
use crate::camera::world::{Probe, World};

/// The share of its greatest length that the arm will spend on keeping its rise and its shoulder.
const LENGTH_SPENT: f32 = 0.05;
/// Ducking must lengthen the arm by more than this share.
const LEAST_GAIN: f32 = 0.06;
/// Each sweep of a search starts where the last one touched, so each has a thinner skin.
const SKINS: [f32; 3] = [1.5, 1.1, 0.7];
const CHECKING_SKIN: f32 = 0.35;
/// A slide beside an edge may miss its tightest part, so these shares of it are tried in turn.
const RETREATS: [f32; 4] = [1.0, 0.88, 0.65, 0.35];

/// Something for each of the three measures that an arm can give up: metres of shoulder and level lag
/// in x, radians of rise in y, and metres of length in z.
pub type Measures = Vec3A;

/// No limit on any measure.
pub const WHOLE: Measures = Vec3A::INFINITY;

/// An arm, as a line that can be tucked in, lowered and shortened.
#[derive(Clone, Copy, Debug)]
pub struct ArmLine {
    pub arm: Arm,
    /// With nothing given up.
    pub full: Measures,
    most_tilt: f32,
}

impl ArmLine {
    /// It ducks by at most `most_tilt`, and never below level, where the floor would be next.
    pub fn new(arm: Arm, most_tilt: f32) -> Self {
        let width = arm.sideways.abs() + arm.lag.with_y(0.0).length();
        let rise = (-arm.angles.y).clamp(0.0, MOST_DUCK.min(most_tilt));
        Self {
            arm,
            full: Measures::new(width, rise, arm.distance.max(width).max(arm.lag.y.abs())),
            most_tilt,
        }
    }

    /// Another arm, under the same lens.
    pub fn of(&self, arm: Arm) -> Self {
        Self::new(arm, self.most_tilt)
    }

    /// The share of each measure that `kept` is.
    pub fn shares(&self, kept: Measures) -> Vec3A {
        Vec3A::select(kept.cmplt(self.full), kept / self.full, Vec3A::ONE)
    }

    /// From the head to the camera. Shortening scales the whole line, so the head keeps its place on screen.
    pub fn offset(&self, kept: Measures) -> Vec3A {
        let (arm, shares) = (&self.arm, self.shares(kept));
        let angles = arm.angles + Vec2::Y * self.full.y * (1.0 - shares.y);
        let boom = Arm { angles, sideways: 0.0, lag: Vec3A::ZERO, ..*arm }.offset();
        (boom + right(angles.x) * arm.sideways * shares.x + self.lag(shares.x)) * shares.z
    }

    /// Height is still smoothed with the shoulder tucked in, since stairs are often narrow.
    fn lag(&self, shoulder_share: f32) -> Vec3A {
        self.arm.lag * Vec3A::new(shoulder_share, 1.0, shoulder_share)
    }

    /// The share of its full length that is clear, with this much shoulder and rise.
    fn reach(&self, width: f32, rise: f32, probe: Probe, world: &mut World) -> f32 {
        world.sweep(self.arm.head, self.offset(WHOLE.with_x(width).with_y(rise)), probe.with_skins(SKINS[0]))
    }

    pub fn is_clear(&self, probe: Probe, world: &mut World) -> bool {
        world.is_clear(self.arm.head, self.offset(WHOLE), probe.with_skins(SKINS[0]))
    }

    /// Nearly the greatest length, with as much rise and then as much shoulder as that leaves room for.
    /// It depends on the arm and the world alone, so a camera that stands still comes to rest.
    pub fn best_fit(&self, probe: Probe, world: &mut World) -> Measures {
        let all = f32::INFINITY;
        let whole = self.reach(all, all, probe, world);
        if whole >= 1.0 {
            return WHOLE;
        }
        let has_shoulder = self.full.x > 0.01;
        let centred = if has_shoulder { self.reach(0.0, all, probe, world) } else { whole };
        let ducked =
            if centred < 1.0 && self.full.y > 0.01 { self.reach(0.0, 0.0, probe, world) } else { 0.0 };
        let ducks = ducked >= 1.0 || ducked > centred.max(whole) * (1.0 + LEAST_GAIN);
        let longest = if ducks { ducked } else { centred };
        // Nothing is spent while the full length can be had, and the cost comes in gradually.
        let share = longest * (1.0 - LENGTH_SPENT.min((1.0 - longest) * 0.5));
        let length = |share: f32| if share < 1.0 { share * self.full.z } else { all };
        if whole >= share {
            return WHOLE.with_z(length(whole));
        }
        let mut fit = Measures::new(0.0, all, length(share));
        if ducks {
            fit = self.take_back(fit.with_y(0.0), 1, probe, SKINS[1], world);
        }
        if has_shoulder { self.take_back(fit, 0, probe, SKINS[2], world) } else { fit.with_x(all) }
    }

    /// Takes back as much of one measure as leaves the line clear. Sliding a sphere across from the
    /// clear line finds that exactly, at the tip for a flat surface and else beside the edge that is in the way.
    fn take_back(
        &self,
        clear: Measures,
        measure: usize,
        probe: Probe,
        skins: f32,
        world: &mut World,
    ) -> Measures {
        let (head, checking) = (self.arm.head, probe.with_skins(skins - CHECKING_SKIN));
        let with = |share: f32| {
            let mut wider = clear;
            wider[measure] = if share < 1.0 { self.full[measure] * share } else { f32::INFINITY };
            wider
        };
        let slide = |station: f32, share: f32, world: &mut World| {
            let (from, to) = (self.offset(clear) * station, self.offset(with(share)) * station);
            share * world.sweep(head + from, to - from, probe.with_skins(skins))
        };
        let share = slide(1.0, 1.0, world);
        let offset = self.offset(with(share));
        let reach = world.sweep(head, offset, checking);
        if reach >= 1.0 {
            return with(share);
        }
        let share = slide((reach + checking / offset.length()).min(1.0), share, world);
        let mut tries = RETREATS.into_iter().map(|retreat| with(share * retreat));
        tries.find(|&wider| world.is_clear(head, self.offset(wider), checking)).unwrap_or(clear)
    }
}
