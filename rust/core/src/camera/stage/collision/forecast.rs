//! Sees walls coming, from the target's motion and the orbit, so that the arm can give way in time.

use arrayvec::ArrayVec;
use glam::{FloatExt, Vec2, Vec3A};

use crate::camera::arm::Arm;
use crate::camera::fit::{ArmLine, Measures, WHOLE};
use crate::camera::heading::{back, wrap};
use crate::camera::world::{Probe, World};
use crate::easing::decay;

/// Shares of the horizon. One is looked at in each turn, which bounds the cost of a frame.
pub const LOOKS: [f32; 3] = [1.0, 0.33, 0.66];
/// The least horizon, in seconds. A long arm has a longer one, so that it need not come in faster.
const HORIZON: f32 = 0.6;
const LONGEST_HORIZON: f32 = 1.5;
/// How fast the arm plans to give way, at most: in whole measures and in metres, each second.
const YIELD_RATE: f32 = 2.4;
const YIELD_SPEED: f32 = 18.0;
/// It plans to be there this long before it must, since looks are apart in time and easing trails.
const EARLY: f32 = 0.17;
const WIDEST_TURN: f32 = 45f32.to_radians();
/// A faster turn is a cut, and says nothing of where the view is heading.
const FASTEST_ORBIT: f32 = 480f32.to_radians();
const SLOWEST_ORBIT: f32 = 2f32.to_radians();
const SLOWEST_WALK: f32 = 0.2;
const MOTION_HALF_LIFE: f32 = 0.04;
const CLIMB_HALF_LIFE: f32 = 0.12;
const LEAP_HALF_LIFE: f32 = 0.01;
/// Rising faster than this is a jump, which is taken to go on for so many seconds more.
const SLOWEST_LEAP: f32 = 3.5;
const LEAP_TIME: f32 = 0.17;
/// How far below the head the ground is looked for.
const DEEPEST_GROUND: f32 = 4.0;
/// A need is forgotten once the camera is heading this many metres wide of where it arose.
const LARGEST_MISS: f32 = 0.5;
/// The cosine of the angle within which the target is backing straight toward the camera.
const BACKING: f32 = 0.97;

/// What the arm will have room for, where and how soon.
#[derive(Clone, Copy, Debug)]
struct Need {
    fit: Measures,
    camera: Vec3A,
    /// The arm's length then. A zoom since is no change of course.
    distance: f32,
    due_in: f32,
    /// How long before then the arm should have given way.
    early: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// With no rise but a lift's: a jump or a fall does not go on as it began.
    velocity: Vec3A,
    /// Smoothed over a stair or two.
    climb_rate: f32,
    /// Upward, and hardly smoothed.
    leap_rate: f32,
    orbit_rate: Vec2,
    last_angles: Option<Vec2>,
    needs: ArrayVec<Need, 48>,
}

impl Forecast {
    /// `lift_rate` is the part of the target's rise that is its floor's. The orbit is taken from the `view`, since an
    /// arm that is on its way back from a lock will stop there.
    pub fn track(&mut self, arm: &Arm, view: Vec2, velocity: Vec3A, lift_rate: f32, delta: f32) {
        let last = self.last_angles.replace(view).unwrap_or(view);
        if delta > 1e-6 {
            let rate = Vec2::new(wrap(view.x - last.x), view.y - last.y) / delta;
            let kept = decay(MOTION_HALF_LIFE, delta);
            self.orbit_rate =
                if rate.length() < FASTEST_ORBIT { rate.lerp(self.orbit_rate, kept) } else { Vec2::ZERO };
            self.velocity = velocity.with_y(lift_rate).lerp(self.velocity, kept);
            self.leap_rate = (velocity.y - lift_rate).lerp(self.leap_rate, decay(LEAP_HALF_LIFE, delta));
            self.climb_rate = (velocity.y - lift_rate).lerp(self.climb_rate, decay(CLIMB_HALF_LIFE, delta));
        }
        let mut needs = std::mem::take(&mut self.needs);
        needs.retain(|need| {
            need.due_in -= delta;
            let then = Arm { distance: need.distance, ..self.arm_in(need.due_in, arm) };
            need.due_in > 0.0 && need.camera.distance(place_of(&then)) < LARGEST_MISS
        });
        self.needs = needs;
    }

    pub fn shift(&mut self, offset: Vec3A) {
        self.needs.iter_mut().for_each(|need| need.camera += offset.with_y(0.0));
    }

    pub fn is_moving(&self) -> bool {
        self.velocity.length() > SLOWEST_WALK || self.is_orbiting() || self.leap_rate > SLOWEST_LEAP
    }

    /// Notes what the arm will need, one share of the horizon from now. It has `kept` at present.
    pub fn look(&mut self, share: f32, line: &ArmLine, kept: Measures, probe: Probe, world: &mut World) {
        let horizon = (line.full.z / YIELD_SPEED + EARLY).clamp(HORIZON, LONGEST_HORIZON);
        let due_in = share * horizon.min(WIDEST_TURN / self.orbit_rate.length().max(1e-6));
        let mut arm = self.arm_in(due_in, &line.arm);
        let camera = place_of(&arm);
        // The target will stop at a wall, and not pass through it.
        let walk = arm.head - line.arm.head;
        arm.head = line.arm.head + walk * world.sweep(line.arm.head, walk, probe.with_skins(3.0));
        let is_leaping = self.leap_rate > SLOWEST_LEAP;
        if is_leaping {
            let leap = Vec3A::Y * self.leap_rate * LEAP_TIME;
            arm.head += leap * world.sweep(arm.head, leap, probe.with_skins(2.5));
            arm.lag.y = 0.0;
        } else {
            arm.head += self.climb(line.arm.head, arm.head, probe, world);
        }
        let then = line.of(arm);
        let mut fit = then.best_fit(probe, world);
        // A shoulder that is tucked in cannot be counted on to be out again by then.
        if fit.x.min(then.full.x) > kept.x + 0.1 {
            let reach = world.sweep(arm.head, then.offset(fit.with_x(kept.x)), probe.with_skins(0.0));
            fit.z = if reach < 1.0 { fit.z.min(then.full.z) * reach } else { fit.z };
        }
        // A wall that the camera backs into shortens it no faster than the target walks.
        if !self.is_orbiting() && self.velocity.normalize_or_zero().dot(back(arm.angles.x, 0.0)) > BACKING {
            fit.z = f32::INFINITY;
        }
        if fit != WHOLE {
            // A jump is at its top at once, and stays there a while.
            let early = if is_leaping { due_in } else { EARLY };
            _ = self.needs.try_push(Need { fit, camera, distance: arm.distance, due_in, early });
        }
    }

    /// The most that the arm can have now, and still give up in time. It takes back nothing that it
    /// would soon give up again, which would pump.
    pub fn allowance(&self, line: &ArmLine, kept: Measures) -> Measures {
        let rate = (line.full * YIELD_RATE).min(Vec3A::splat(YIELD_SPEED));
        self.needs.iter().fold(WHOLE, |most, need| {
            most.min(kept.clamp(need.fit, need.fit + rate * (need.due_in - need.early).max(0.0)))
        })
    }

    /// How the head will have risen or sunk with the ground, if it is doing so already. A jump has
    /// level ground under it, and a crate that the target will stop at is not being climbed.
    fn climb(&self, from: Vec3A, to: Vec3A, probe: Probe, world: &mut World) -> Vec3A {
        if self.climb_rate.abs() < SLOWEST_WALK {
            return Vec3A::ZERO;
        }
        let [before, after] =
            [from, to].map(|head| world.ray(head, Vec3A::NEG_Y * DEEPEST_GROUND) * DEEPEST_GROUND);
        let along = ((before - after) * self.climb_rate.signum()).max(0.0).min(from.distance(to));
        let climb = Vec3A::Y * along.copysign(self.climb_rate);
        climb * world.sweep(to, climb, probe.with_skins(2.5))
    }

    fn is_orbiting(&self) -> bool {
        self.orbit_rate.length() > SLOWEST_ORBIT
    }

    fn arm_in(&self, time: f32, arm: &Arm) -> Arm {
        let angles = arm.angles + self.orbit_rate * time;
        let pitch = angles.y.clamp(-std::f32::consts::FRAC_PI_2, std::f32::consts::FRAC_PI_2);
        Arm { head: arm.head + self.velocity * time, angles: angles.with_y(pitch), ..*arm }
    }
}

/// Where an arm puts the camera, less the height of the ground.
fn place_of(arm: &Arm) -> Vec3A {
    arm.head.with_y(0.0) + arm.offset()
}
