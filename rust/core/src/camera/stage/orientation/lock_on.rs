//! Turns the view to keep a point under the crosshair, with the player in the picture.

use glam::{FloatExt, Vec2, Vec3A, Vec3Swizzles};

use super::shoulder_choice::{CLEAR_SHOULDER, ShoulderChoice, Stance, allowance};
use crate::camera::arm::{Arm, MOST_DUCK};
use crate::camera::easing::decay;
use crate::camera::heading::{wrap, yaw_of};
use crate::camera::world::{Probe, World};
use crate::camera::{CameraFrame, Config, Intent, Shoulder};

const HALF_LIFE: f32 = 0.07;
/// With no room at either shoulder, the arm rises by this much to see over the player.
const LIFT: f32 = 10f32.to_radians();
/// The most that the view tilts up from the arm.
const MOST_BEND: f32 = 25f32.to_radians();
/// The share of the pivot's height that the camera gives up before the view tilts away from the arm.
const DEEPEST_SINK: f32 = 0.3;
/// Within this level distance the bearing swings wildly, so the turn slows to nothing.
const OVERHEAD_RADIUS: f32 = 0.5;
/// A nearer point is pitched toward as if it were this far, or the view would swoop.
const LEAST_AHEAD: f32 = 1.0;

/// What a lock adds to the intent. It all dies away after the lock ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Framing {
    /// To the arm's shoulder.
    pub sideways: f32,
    /// To the yaw: the turn that makes up for a borrowed shoulder, and is given back with it.
    pub swing: f32,
    /// The view's pitch less the arm's.
    pub bend: f32,
}

#[derive(Clone, Debug, Default)]
pub struct LockOn {
    pub framing: Framing,
    shoulder_choice: ShoulderChoice,
    shoulder: Option<Shoulder>,
}

impl LockOn {
    pub fn let_go(&mut self, delta: f32) {
        let fade = |value: f32| {
            Some(value * decay(HALF_LIFE, delta)).filter(|left| left.abs() > 1e-4).unwrap_or(0.0)
        };
        let Framing { sideways, swing, bend } = self.framing;
        let framing = Framing { sideways: fade(sideways), swing: fade(swing), bend: fade(bend) };
        *self = Self { framing, ..Self::default() };
    }

    /// Returns the new yaw and pitch. `frame.delta` is infinite for a cut.
    pub fn turn(
        &mut self,
        point: Vec3A,
        arm: &Arm,
        intent: &Intent,
        config: &Config,
        frame: &CameraFrame,
        room: Option<(Probe, &mut World)>,
    ) -> Vec2 {
        let to_point = point - arm.head - arm.lag;
        let range = to_point.xz().length().max(1e-6);
        let bearing = yaw_of(to_point).unwrap_or(arm.angles.x);
        if self.shoulder.replace(intent.shoulder) != Some(intent.shoulder) {
            self.shoulder_choice = ShoulderChoice::default();
        }

        let borrowing = arm.third_person_share();
        let usual =
            if intent.shoulder == Shoulder::Center && !intent.aiming { config.shoulder_offset } else { 0.0 };
        let least = usual.max(CLEAR_SHOULDER) * borrowing;
        let shoulder = arm.sideways.abs().max(least) * intent.shoulder.aiming_side();
        let stance = room.map_or(Stance::open(shoulder), |(probe, world)| {
            // As low as the arm would duck, so that a ceiling is not taken for a wall.
            let slope = (to_point.y.atan2(range.max(LEAST_AHEAD)) + MOST_DUCK).min(0.0);
            let facing = Arm { angles: Vec2::new(bearing, slope), sideways: shoulder, ..*arm };
            self.shoulder_choice.choose(&facing, range, frame.delta, probe, world)
        });

        let allowance = allowance(stance.shoulder, range);
        let lift =
            LIFT.min(frame.safe_tilt() * 0.5) * (borrowing - stance.shoulder.abs() / CLEAR_SHOULDER).max(0.0);
        let ahead = Vec2::new((range * allowance.cos()).max(LEAST_AHEAD), to_point.y);
        let (pitch, slope) = tilt(ahead, arm.distance * stance.reach, lift, config, frame);

        let steadiness = (range / OVERHEAD_RADIUS).min(1.0).powi(2);
        let view = arm.angles + Vec2::X * self.framing.swing;
        let gap =
            Vec2::new(wrap(bearing + allowance - view.x) * steadiness, config.limit_pitch(pitch) - view.y);
        let mut share = 1.0 - decay(HALF_LIFE, frame.delta);
        if config.lock_on_max_speed > 0.0 {
            share = share.min(config.lock_on_max_speed * frame.delta / gap.length().max(1e-6));
        }
        let Framing { sideways, swing, bend } = &mut self.framing;
        *sideways = sideways.lerp(stance.sideways - arm.sideways, share);
        *swing = swing.lerp(if usual > 0.0 { allowance } else { 0.0 }, share);
        *bend = bend.lerp((config.limit_pitch(pitch) - slope).clamp(0.0, pitch - slope), share);
        let view = view + gap * share;
        Vec2::new(wrap(view.x - *swing), view.y)
    }
}

/// The view's pitch and the arm's, for a point that is so far ahead of the pivot and above it.
///
/// The arm lines up with the point until the camera would sink too low. Then only the view tilts on,
/// then the point rises in the picture, and only to keep it there does the arm sink after all.
fn tilt(point: Vec2, distance: f32, lift: f32, config: &Config, frame: &CameraFrame) -> (f32, f32) {
    let seen_from = |slope: f32| (point + Vec2::from_angle(slope) * distance).to_angle();
    let most_bend = MOST_BEND.min(frame.safe_tilt());
    let lowest = (config.pivot_height.max(0.0) * DEEPEST_SINK / distance.max(1e-6)).min(1.0).asin();
    let mut slope = (point.to_angle() - lift).min(lowest);
    for _ in 0..8 {
        slope = slope.max(seen_from(slope) - most_bend - frame.safe_tilt());
    }
    (seen_from(slope).clamp(slope, slope + most_bend), slope)
}
