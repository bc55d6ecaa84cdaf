//! Chooses the shoulder from which a locked target can be seen past the player.
//!
//! It sweeps for itself, and never reads what collision did. The turn that makes up for a shoulder
//! moves the wall, the wall would move the shoulder, and so on for ever.

use glam::{Vec2, Vec3A};

use crate::camera::arm::Arm;
use crate::camera::world::{Probe, World};

/// With less shoulder than this, the player is in front of the target.
pub const CLEAR_SHOULDER: f32 = 0.6;
/// The sine of the widest turn that makes up for the shoulder. A nearer point stays off-centre.
const WIDEST_ALLOWANCE: f32 = 0.7;
/// The share of a centred arm's reach that a shoulder needs to be taken, and then to be kept.
const ROOM_TO_TAKE: f32 = 0.95;
const ROOM_TO_KEEP: f32 = 0.85;
/// Any wider, and the head would be near the picture's edge.
const MOST_SHOULDER_PER_METRE: f32 = 0.6;
/// Another choice must be the better for this long, or every passing pillar would swap shoulders.
const DWELL_TIME: f32 = 0.25;

/// The turn that makes up for a shoulder, with the target `range` away on the level.
pub fn allowance(shoulder: f32, range: f32) -> f32 {
    (shoulder / range).clamp(-WIDEST_ALLOWANCE, WIDEST_ALLOWANCE).asin()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Stance {
    /// For the arm. A wall behind shortens the whole arm, shoulder and all, so it may be the wider.
    pub sideways: f32,
    /// How far to the side the camera will then be.
    pub shoulder: f32,
    /// The share of its distance that it will then have.
    pub reach: f32,
}

impl Stance {
    pub fn open(shoulder: f32) -> Self {
        Self { sideways: shoulder, shoulder, reach: 1.0 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct ShoulderChoice {
    /// 1 for the intent's own side, -1 for the other, and 0 for neither.
    choice: Option<f32>,
    outdone_for: f32,
}

impl ShoulderChoice {
    /// `arm` faces the target, and has the shoulder that is wanted.
    pub fn choose(&mut self, arm: &Arm, range: f32, delta: f32, probe: Probe, world: &mut World) -> Stance {
        let mut trial = Trial { arm, range, radius: probe.with_skins(1.0), world, centred: None };
        let kept = self.choice.filter(|&side| side != 0.0);
        let present = kept.map(|side| trial.stance(side, ROOM_TO_KEEP));
        if let Some((stance, true)) = present {
            self.outdone_for = 0.0;
            return stance;
        }
        let others = [1.0, -1.0].into_iter().filter(|&side| Some(side) != kept);
        let roomy =
            others.map(|side| (side, trial.stance(side, ROOM_TO_TAKE))).find(|(_, (_, has_room))| *has_room);
        let central = trial.central();
        let (side, best) = roomy.map_or((0.0, central), |(side, (stance, _))| (side, stance));
        self.outdone_for = if self.choice == Some(side) { 0.0 } else { self.outdone_for + delta };
        if self.choice.is_none() || self.outdone_for >= DWELL_TIME {
            (self.choice, self.outdone_for) = (Some(side), 0.0);
            return best;
        }
        kept.map_or(central, |side| Stance::open(arm.sideways * side))
    }
}

struct Trial<'a, 'w> {
    arm: &'a Arm,
    range: f32,
    radius: f32,
    world: &'a mut World<'w>,
    centred: Option<f32>,
}

impl Trial<'_, '_> {
    /// How the camera would stand on one side, and whether it has `least_room` there.
    fn stance(&mut self, side: f32, least_room: f32) -> (Stance, bool) {
        let shoulder = self.arm.sideways * side;
        let plain = self.reach(shoulder, shoulder);
        if plain >= 1.0 {
            return (Stance::open(shoulder), true);
        }
        let centred = self.central().reach;
        let widest = (self.arm.distance * MOST_SHOULDER_PER_METRE).max(shoulder.abs());
        let sideways = (shoulder / centred.max(0.01)).clamp(-widest, widest);
        let reach = if centred < 1.0 { self.reach(sideways, sideways * centred) } else { plain };
        // A wider arm may slip past what stops the others, and would then be far too wide.
        let (sideways, reach) = if reach * 0.8 > centred { (shoulder, plain) } else { (sideways, reach) };
        (Stance { sideways, shoulder: sideways * reach, reach }, reach >= centred * least_room)
    }

    fn central(&mut self) -> Stance {
        let reach = self.centred.unwrap_or_else(|| self.reach(0.0, 0.0));
        self.centred = Some(reach);
        Stance { reach, ..Stance::default() }
    }

    fn reach(&mut self, sideways: f32, shoulder: f32) -> f32 {
        let angles = self.arm.angles + Vec2::X * allowance(shoulder, self.range);
        let offset = Arm { angles, sideways, lag: Vec3A::ZERO, ..*self.arm }.offset();
        self.world.sweep(self.arm.head, offset, self.radius)
    }
}
