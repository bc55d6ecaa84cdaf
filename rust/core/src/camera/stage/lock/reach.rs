//! How far out a lock's arm is. It comes in ahead of what the walk and the swing will bring.

use glam::{FloatExt, Vec3A};

use crate::camera::heading::back;
use crate::camera::world::World;
use crate::easing::decay;

/// Seconds ahead. Two are looked at in each sixtieth of a second.
const LOOKS: [f32; 6] = [0.05, 0.2, 0.1, 0.25, 0.15, 0.3];
const LOOK_INTERVAL: f32 = 1.0 / 121.0;
/// In metres a second: how fast it plans to come in, and how fast it may.
const PLANNED_SPEED: f32 = 10.0;
const FASTEST: f32 = 18.0;
const IN_HALF_LIFE: f32 = 0.03;
const OUT_HALF_LIFE: f32 = 0.2;
/// What was not foreseen pushes the camera aside by one of these, in metres, before it cuts the arm short.
const NUDGES: [f32; 6] = [0.1, -0.1, 0.2, -0.2, 0.35, -0.35];
const GENTLE_CUT: f32 = 0.1;

/// The level line from above the head to the camera, and how it is moving.
pub struct Spoke {
    pub hub: Vec3A,
    pub yaw: f32,
    pub length: f32,
    /// Where the hub will be in so many seconds is `hub + walk * seconds`, for no more than `walk_time`.
    pub walk: Vec3A,
    pub walk_time: f32,
    pub turn_rate: f32,
    pub clearance: f32,
}

#[derive(Clone, Debug)]
pub struct Reach {
    pub metres: f32,
    /// The room at each of `LOOKS`, as last seen.
    ahead: [f32; LOOKS.len()],
    turn: usize,
    unlooked_time: f32,
}

impl Reach {
    pub const HORIZON: f32 = 0.3;

    pub fn new(metres: f32) -> Self {
        Self { metres, ahead: [f32::INFINITY; LOOKS.len()], turn: 0, unlooked_time: 0.0 }
    }

    /// The least that it is about to be.
    pub fn tightest(&self) -> f32 {
        self.ahead.into_iter().fold(self.metres, f32::min)
    }

    /// Returns the yaw by which something has pushed the arm aside. An infinite `delta` is a cut.
    pub fn step(&mut self, spoke: &Spoke, delta: f32, world: Option<&mut World>) -> f32 {
        let Some(world) = world else {
            *self = Self::new(spoke.length.lerp(self.metres, decay(OUT_HALF_LIFE, delta)));
            return 0.0;
        };
        let longest = spoke.length.max(self.metres);
        let mut room = |time: f32, turn: f32| {
            let from = spoke.hub + spoke.walk * time.min(spoke.walk_time);
            longest
                * world.sweep(
                    from,
                    back(spoke.yaw + spoke.turn_rate * time + turn, 0.0) * longest,
                    spoke.clearance,
                )
        };
        let now = room(0.0, 0.0);
        self.unlooked_time = (self.unlooked_time + delta).min(LOOK_INTERVAL * LOOKS.len() as f32);
        if (spoke.walk.length() + spoke.turn_rate.abs() * longest) * Self::HORIZON < 0.02 {
            (self.ahead, self.unlooked_time) = ([now; LOOKS.len()], 0.0);
        }
        while self.unlooked_time >= LOOK_INTERVAL {
            (self.turn, self.unlooked_time) =
                ((self.turn + 1) % LOOKS.len(), self.unlooked_time - LOOK_INTERVAL);
            self.ahead[self.turn] = room(LOOKS[self.turn], 0.0);
        }
        let planned = self.ahead.iter().zip(LOOKS).map(|(room, time)| room + time * PLANNED_SPEED);
        let wanted = planned.fold(spoke.length.min(now), f32::min);
        let half_life = if wanted > self.metres { OUT_HALF_LIFE } else { IN_HALF_LIFE };
        let eased = wanted.lerp(self.metres, decay(half_life, delta)).max(self.metres - FASTEST * delta);
        let nudges = NUDGES.iter().filter(|_| now < eased - GENTLE_CUT).map(|metres| metres / eased);
        let pushed = nudges.map(|turn| (turn, room(0.0, turn))).find(|&(_, room)| room >= eased - GENTLE_CUT);
        let (turn, room) = pushed.unwrap_or((0.0, now));
        self.metres = eased.min(room);
        turn
    }
}
