//! Turns the view to make up for the camera's own move into or out of an aim.

use glam::{Vec2, Vec3A, Vec3Swizzles};

use super::work::{Change, Stage, Work};
use crate::camera::heading::{rotation, turn_between, yaw_of};

/// A point nearer the head is taken to be this far, or a swap beside a wall would spin the view round.
const LEAST_RANGE: f32 = 1.5;
/// The sine of the widest turn that makes up for a shoulder.
const WIDEST_ALLOWANCE: f32 = 0.9;
/// Collision answers a move a little late, so the point is kept for this many seconds more.
const LINGER: f32 = 0.15;

/// The point is known by its range alone, so it goes along with the player and with their turning.
#[derive(Clone, Debug, Default)]
pub struct AimKeeper {
    /// How far the line of sight passed to the right of the head and above it, and the head's height.
    last: Option<(Vec2, f32)>,
    /// How far beyond the head the point is, and for how much longer it is kept.
    held: Option<(f32, f32)>,
}

impl Stage for AimKeeper {
    fn step(&mut self, work: &mut Work) {
        if !work.config.aim_keeps_point || work.change != Change::None || work.frame.lock.is_some() {
            *self = Self::default();
            return;
        }
        let (eye, height) = (work.steady_offset(work.state.room), work.arm.head.y - work.state.target.y);
        if let Some(point) = work.frame.aim_point {
            self.hold(point - work.arm.head - work.arm.lag);
        }
        let mut turn = self.turn(eye, height, work.view, work.is_aim_shifting, work.real_delta);
        // An arm that has ducked stays where it is as the view tilts, so the point is that much farther off.
        let is_ducked = work.state.room.y < work.line().full.y;
        if let Some((range, _)) = self.held.filter(|_| is_ducked) {
            turn.y *= range / (range + eye.length()).max(1e-6);
        }
        let turn = work.state.turn_by_itself(turn, work.intent, &work.config);
        work.view += turn;
        work.arm.angles += turn;
        if is_ducked {
            self.last = Some((passing(work.steady_offset(work.state.room), work.view), height));
        }
    }
}

impl AimKeeper {
    /// `point` is from the head.
    fn hold(&mut self, point: Vec3A) {
        self.held = self.last.map(|(past, _)| (range_beyond(point, past), LINGER));
    }

    /// Returns the turn. `eye` is from the head to the camera, and `height` is the head's over the target.
    fn turn(&mut self, eye: Vec3A, height: f32, view: Vec2, is_shifting: bool, delta: f32) -> Vec2 {
        let (axes, past) = (rotation(view), passing(eye, view));
        let Some(((last_past, last_height), (range, time_left))) =
            self.last.replace((past, height)).zip(self.held)
        else {
            return Vec2::ZERO;
        };
        let point =
            axes * Vec3A::from(last_past.extend(-range.max(LEAST_RANGE))) + Vec3A::Y * (last_height - height);
        let (range, time_left) =
            (range_beyond(point, past), if is_shifting { LINGER } else { time_left - delta });
        self.held = (time_left > 0.0).then_some((range, time_left));

        // Each solved the same way, so that the turn is nothing when nothing has moved, even at a limit.
        let before = point - Vec3A::Y * (last_height - height);
        aim_at(before, last_past)
            .zip(aim_at(point, past))
            .map_or(Vec2::ZERO, |(from, to)| turn_between(from, to))
    }
}

/// How far the line of sight passes to the right of the head and above it.
fn passing(eye: Vec3A, view: Vec2) -> Vec2 {
    (rotation(view).inverse() * eye).xy()
}

fn range_beyond(point: Vec3A, past: Vec2) -> f32 {
    (point.length_squared() - past.length_squared()).max(0.0).sqrt()
}

/// The yaw and pitch whose line of sight meets a point.
fn aim_at(point: Vec3A, past: Vec2) -> Option<Vec2> {
    let (bearing, level) = (yaw_of(point)?, point.xz().length());
    let allowance = (past.x / level).clamp(-WIDEST_ALLOWANCE, WIDEST_ALLOWANCE).asin();
    let pitch = point.y.atan2(level * allowance.cos()) - past.y.atan2(range_beyond(point, past));
    Some(Vec2::new(bearing + allowance, pitch))
}
