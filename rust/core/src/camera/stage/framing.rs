//! Gives up as much of the pivot's lag as would carry the player out of the picture.

use glam::{Vec2, Vec3A};

use super::work::{Lag, Stage, Work};
use crate::camera::heading::rotation;

/// With less arm than this the camera is in the head, and there is no head to keep in the picture.
const FIRST_PERSON: f32 = 0.3;
/// The share of the half picture within which the feet are kept.
const FEET_SHARE: f32 = 0.95;

#[derive(Clone, Debug, Default)]
pub struct Framing;

impl Stage for Framing {
    fn step(&mut self, work: &mut Work) {
        let at_rest = work.steady_offset(work.state.room.with_z(f32::INFINITY));
        let (from_feet, lag) = (at_rest + work.arm.head - work.state.target, &mut work.state.lag);
        keep_feet_in_picture(lag, from_feet, work.view, work.frame.half_picture * FEET_SHARE);
        keep_head_in_picture(lag, at_rest, work.view, work.frame.safe_picture());
        work.arm.lag = lag.total();
    }
}

/// Nor may the lag carry the head more than half way to the camera. `at_rest` is from the head to the camera with no lag.
fn keep_head_in_picture(lag: &mut Lag, at_rest: Vec3A, view: Vec2, picture: Vec2) {
    if lag.lead != Vec3A::ZERO {
        lag.lead *= share_in_picture(lag.lead, at_rest, view, picture);
    }
    if lag.total() != Vec3A::ZERO {
        let share = share_in_picture(lag.total(), at_rest, view, picture);
        *lag = Lag { trail: lag.trail * share, slack: lag.slack * share, lead: lag.lead * share };
    }
}

/// A falling player must see where they land. `at_rest` is from their feet to the camera.
fn keep_feet_in_picture(lag: &mut Lag, at_rest: Vec3A, view: Vec2, picture: Vec2) {
    if lag.slack > 0.0 {
        let above = Vec3A::Y * (lag.slack + lag.trail.y.max(0.0));
        let excess = above.y * (1.0 - share_in_picture(above, at_rest, view, picture));
        lag.slack = (lag.slack - excess).max(0.0);
    }
}

/// `picture` is the tangents of half its width and height.
fn share_in_picture(lag: Vec3A, at_rest: Vec3A, view: Vec2, picture: Vec2) -> f32 {
    let to_view = rotation(view).inverse();
    let (head, drift) = (to_view * -at_rest, to_view * -lag);
    if -head.z < FIRST_PERSON {
        return 1.0;
    }
    let Vec2 { x: wide, y: high } = picture;
    let sides = [[1.0, 0.0, wide], [-1.0, 0.0, wide], [0.0, 1.0, high], [0.0, -1.0, high]];
    let limits = sides.map(Vec3A::from).map(|outward| (-head.dot(outward), drift.dot(outward)));
    let limits = limits.into_iter().chain([(head.z * -0.5, drift.z)]).filter(|&(_, drift)| drift > 0.0);
    limits.map(|(room, drift)| (room / drift).max(0.0)).fold(1.0, f32::min)
}
