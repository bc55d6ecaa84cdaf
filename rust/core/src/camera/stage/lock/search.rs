//! Chooses where round the player the camera stands: at a shoulder if there is room, and else along the wall.

use glam::Vec3A;

use crate::camera::heading::{back, right, wrap};
use crate::camera::world::World;

const SEARCH_INTERVAL: f32 = 1.0 / 15.0;
/// The shoulder must have had room for this long before the camera goes back, or each pillar would swing it twice.
const DWELL_TIME: f32 = 0.6;
const SPACING: f32 = 10f32.to_radians();
/// From the enemy's line. The way out of a corner is at 135°.
const WIDEST_SWING: f32 = 145f32.to_radians();
/// With less room than this, in metres, a place is cramped.
const ENOUGH_ROOM: f32 = 2.8;

/// What counts against a place. The first two are for each radian.
const SWING_COST: f32 = 0.5;
const MOVE_COST: f32 = 0.3;
const OTHER_SHOULDER_COST: f32 = 0.08;
const SHORT_COST: f32 = 2.0;
const CRAMPED_COST: f32 = 1.5;
const HIDDEN_COST: f32 = 0.6;

/// The fight, as the search sees it. Angles are counted from the enemy's bearing.
pub struct Ring {
    pub head: Vec3A,
    /// Above or below where the head is about to be, at the camera's height.
    pub centre: Vec3A,
    pub radius: f32,
    pub aim: Vec3A,
    /// Half the width of the enemy, roughly.
    pub girth: f32,
    pub bearing: f32,
    /// The place at the player's own shoulder, and where the camera is.
    pub home: f32,
    pub present: f32,
    /// Within this of the enemy's line, the player would hide the enemy.
    pub blind_angle: f32,
    pub clearance: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Search {
    /// None at the player's own shoulder.
    swing: Option<f32>,
    due_in: f32,
    home_free_for: f32,
}

impl Search {
    /// Returns the angle to go to. An infinite `delta` is a cut.
    pub fn step(&mut self, ring: &Ring, delta: f32, world: &mut World) -> f32 {
        self.due_in -= delta;
        if self.due_in <= 0.0 {
            self.due_in = (self.due_in + SEARCH_INTERVAL).max(0.0);
            let is_free = ring.obstruction(ring.home, f32::INFINITY, world) == 0.0;
            self.home_free_for = if is_free { self.home_free_for + SEARCH_INTERVAL.max(delta) } else { 0.0 };
            if !is_free {
                self.swing = Some(ring.best(world)).filter(|&best| best != ring.home);
            } else if self.home_free_for > DWELL_TIME {
                self.swing = None;
            }
        }
        self.swing.unwrap_or(ring.home)
    }
}

impl Ring {
    /// Tries places in order of what it costs to get there, until none that is left could be better.
    fn best(&self, world: &mut World) -> f32 {
        let count = (WIDEST_SWING / SPACING) as i32;
        let angles = (-count..=count).map(|step| step as f32 * SPACING).chain([self.home, -self.home]);
        let mut places = Vec::from_iter(angles.map(|angle| (self.inconvenience(angle), angle)));
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = (f32::INFINITY, self.home);
        for (cost, angle) in places {
            if cost >= best.0 {
                break;
            }
            let cost = cost + self.obstruction(angle, best.0 - cost, world);
            if cost < best.0 {
                best = (cost, angle);
            }
        }
        best.1
    }

    fn inconvenience(&self, angle: f32) -> f32 {
        let swing = (SWING_COST * (angle - self.home).abs())
            .min(SWING_COST * (angle + self.home).abs() + OTHER_SHOULDER_COST);
        swing
            + MOVE_COST * wrap(angle - self.present).abs()
            + HIDDEN_COST * f32::from(angle.abs() < self.blind_angle)
    }

    /// What the scenery takes from a place. It stops counting at `enough`.
    fn obstruction(&self, angle: f32, enough: f32, world: &mut World) -> f32 {
        let (way, across) = (back(self.bearing + angle, 0.0), right(self.bearing + angle));
        let span = self.radius + self.clearance;
        // Two rays stand in for a sphere, and cost far less.
        let shares =
            [1.0, -1.0].map(|side| world.ray(self.centre + across * side * self.clearance, way * span));
        let share = shares[0].min(shares[1]);
        let room = if share < 1.0 { (share * span - self.clearance).max(0.0) } else { self.radius };
        let mut cost = SHORT_COST * (1.0 - room / self.radius)
            + CRAMPED_COST * (1.0 - room / ENOUGH_ROOM.min(self.radius)).max(0.0);
        let eye = self.centre + way * room;
        for spot in [0.0, 1.0, -1.0].map(|side| self.aim + across * side * self.girth) {
            // What the player cannot see, the camera need not.
            if cost < enough
                && world.ray(eye, spot - eye) < 1.0
                && world.ray(self.head, spot - self.head) >= 1.0
            {
                cost += HIDDEN_COST;
            }
        }
        cost
    }
}
