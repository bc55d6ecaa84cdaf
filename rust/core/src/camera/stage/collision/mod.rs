mod anchor;
mod leg;

use glam::{Vec2, Vec3A};

use self::anchor::{Anchor, Probe};
use self::leg::Leg;
use crate::camera::Config;
use crate::camera::easing::decay;
use crate::camera::heading::{back, right, wrap};

const SHORTEST_SWEEP: f32 = 1e-4;
/// A wall that leaves less boom than this for each metre of shoulder draws the shoulder in too.
/// Otherwise the camera would end beside the player's head, looking past it.
const BOOM_PER_SHOULDER: f32 = 1.5;
/// Feelers: how many seconds ahead of the orbit each one looks, and by how much at most.
const FEELERS: [(f32, f32); 2] = [(0.2, 15f32.to_radians()), (0.5, 35f32.to_radians())];
/// A feeler halves the excess length this many times in the time that it looks ahead.
const FEELER_HALVINGS: f32 = 4.0;
const SLOWEST_ORBIT: f32 = 2f32.to_radians();
/// A greater turn in one step is a cut, and says nothing of where the camera is heading.
const LARGEST_ORBIT_STEP: f32 = 8f32.to_radians();
const ORBIT_RATE_HALF_LIFE: f32 = 0.06;

/// What the camera asks of the physics world.
pub trait Obstacles {
    /// The share of `motion` that a ray travels freely.
    fn ray(&mut self, from: Vec3A, motion: Vec3A) -> f32;
    /// The share of `motion` that a sphere travels freely. It may ignore what it starts in.
    fn sweep(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> f32;
    /// The same, for the last sweep, whose mistakes would be seen. It may cost more.
    fn sweep_surely(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> f32 {
        self.sweep(from, motion, radius)
    }
    /// The move that frees a sphere from the body that it is deepest in, if it is in any.
    fn escape(&mut self, centre: Vec3A, radius: f32) -> Option<Vec3A>;
}

/// The camera's arm, with nothing in the way.
#[derive(Clone, Copy, Debug)]
pub struct Arm {
    pub target: Vec3A,
    pub height: f32,
    pub lag: Vec3A,
    /// Along the camera's right.
    pub sideways: f32,
    pub distance: f32,
    /// Yaw and pitch.
    pub angles: Vec2,
}

impl Arm {
    pub fn pivot(&self) -> Vec3A {
        self.target + Vec3A::Y * self.height + self.lag
    }

    pub fn camera(&self) -> Vec3A {
        self.pivot() + right(self.angles.x) * self.sideways + self.back() * self.distance
    }

    fn back(&self) -> Vec3A {
        back(self.angles.x, self.angles.y)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Resolved {
    pub pivot: Vec3A,
    pub camera: Vec3A,
    /// As much of the lag as there was room for.
    pub lag: Vec3A,
}

/// Keeps a sphere that holds the near plane out of every body, and in sight of the pivot.
#[derive(Clone, Debug, Default)]
pub struct Collision {
    rise: Leg,
    anchor: Anchor,
    shoulder: Leg,
    boom: Leg,
    sight: Leg,
    last_angles: Option<Vec2>,
    orbit_rate: Vec2,
}

impl Collision {
    pub fn resolve(
        &mut self,
        arm: &Arm,
        near_plane_radius: f32,
        config: &Config,
        delta: f32,
        world: &mut dyn Obstacles,
    ) -> Resolved {
        self.track_orbit(arm.angles, delta);
        let sizes = Probe::sizes(config.collision_radius, near_plane_radius);
        let up = Vec3A::Y * arm.height.signum();
        let headroom = headroom(arm.target, up, arm.height.abs(), sizes[0].with_skins(5), world);
        let height = self.rise.step(arm.height.abs(), headroom, config, delta);
        let (anchor, probe) = self.anchor.step(arm.target + up * height, sizes, delta, world);

        let lag = arm.lag * sweep(world, anchor, arm.lag, probe.with_skins(3));
        let pivot = anchor + lag;

        let (side, width) = (arm.sideways.signum(), arm.sideways.abs());
        let free = width * sweep(world, pivot, right(arm.angles.x) * arm.sideways, probe.with_skins(2));
        let sideways = side * self.shoulder.step(width, free, config, delta);
        let shoulder_at = |angles: Vec2| pivot + right(angles.x) * sideways;

        // Orbiting toward the shoulder's side, the boom meets a wall first; otherwise the line of sight.
        let boom_leads = self.orbit_rate.x * sideways >= 0.0;
        let mut boom_free = |angles: Vec2, length: f32| {
            length * sweep(world, shoulder_at(angles), back(angles.x, angles.y) * length, probe.with_skins(1))
        };
        let mut free = boom_free(arm.angles, arm.distance);
        if boom_leads {
            free = self.feel(arm, self.boom.length(arm.distance), free, config, delta, boom_free);
        }
        let boom = self.boom.step(arm.distance, free, config, delta);
        let roomy = arm.distance.min(sideways.abs() * BOOM_PER_SHOULDER);
        let shoulder_share = if boom < roomy { boom / roomy } else { 1.0 };

        let sight_at = |angles: Vec2| {
            pivot.lerp(shoulder_at(angles), shoulder_share) + back(angles.x, angles.y) * boom - anchor
        };
        let sight = sight_at(arm.angles);
        let length = sight.length();
        let radius = probe.with_skins(0);
        let mut free =
            if length > SHORTEST_SWEEP { length * world.sweep_surely(anchor, sight, radius) } else { length };
        if !boom_leads {
            let sight_free = |angles, reach: f32| {
                reach * sweep(world, anchor, sight_at(angles) * (reach / length.max(1e-6)), radius)
            };
            free = self.feel(arm, self.sight.length(length), free, config, delta, sight_free);
        }
        let camera = anchor + sight.normalize_or_zero() * self.sight.step(length, free, config, delta);
        Resolved { pivot, camera, lag }
    }

    fn track_orbit(&mut self, angles: Vec2, delta: f32) {
        let last = self.last_angles.replace(angles).unwrap_or(angles);
        let turned = Vec2::new(wrap(angles.x - last.x), angles.y - last.y);
        if turned.length() > LARGEST_ORBIT_STEP {
            self.orbit_rate = Vec2::ZERO;
        } else if delta > 1e-6 {
            self.orbit_rate = (turned / delta).lerp(self.orbit_rate, decay(ORBIT_RATE_HALF_LIFE, delta));
        }
    }

    /// As much of `free` as a leg may have now, given where the orbit will take it. Feelers look only
    /// the way that the camera is going, so a wall that it merely stands beside does not draw it in.
    fn feel(
        &self,
        arm: &Arm,
        length: f32,
        free: f32,
        config: &Config,
        delta: f32,
        mut free_within: impl FnMut(Vec2, f32) -> f32,
    ) -> f32 {
        if self.orbit_rate.length() < SLOWEST_ORBIT {
            return free;
        }
        // What lies beyond the length allowed so far cannot shorten it, and a sweep that hits is dear.
        FEELERS.into_iter().fold(free, |allowed, (time, widest)| {
            let ahead = arm.angles + (self.orbit_rate * time).clamp_length_max(widest);
            let free = free_within(ahead.with_y(config.limit_pitch(ahead.y)), allowed);
            allowed.min(free + (length - free).max(0.0) * decay(time / FEELER_HALVINGS, delta))
        })
    }
}

fn sweep(world: &mut dyn Obstacles, from: Vec3A, motion: Vec3A, radius: f32) -> f32 {
    if motion.length() > SHORTEST_SWEEP { world.sweep(from, motion, radius) } else { 1.0 }
}

/// How far the pivot can rise. A ray, from a little way up, since a target's origin is often on
/// the floor, where no sphere fits.
fn headroom(target: Vec3A, up: Vec3A, height: f32, clearance: f32, world: &mut dyn Obstacles) -> f32 {
    let start = height * 0.25;
    let span = height + clearance - start;
    match world.ray(target + up * start, up * span) {
        share if share < 1.0 => (start + span * share - clearance).max(start).min(height),
        _ => height,
    }
}
