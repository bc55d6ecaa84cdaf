//! With a wall behind the player, lifts the camera over the head, and tilts the view to keep the head in the picture.

mod headroom;

use std::f32::consts::FRAC_PI_4;

use glam::{EulerRot, FloatExt, Quat, Vec3A};

use self::headroom::Headroom;
use crate::camera::heading::back;
use crate::camera::stage::collision::Dodge;
use crate::camera::stage::work::{Stage, Work};
use crate::easing::decay;

/// How far from the head it keeps, in metres. It starts to rise once the arm is cut to within `ONSET` of that.
const GAP: f32 = 1.02;
const ONSET: f32 = 0.16;
/// With the head out of the picture, it stays this far from it: with no tilt, and once the view has tilted.
const PEERING: [f32; 2] = [0.77, 0.78];
/// An arm that ends this far below the head has met the floor and no wall. The lift fades from the first to the second.
const FLOOR_DROP: [f32; 2] = [0.35, 0.7];
/// The tilt is whole in a level view and gone at these pitches, so that the player can still look anywhere.
const UNTILTED: [f32; 2] = [-85f32.to_radians(), 60f32.to_radians()];
/// As the head goes from the first of these shares of the half picture to the second, the lift gives way.
const EDGES: [f32; 2] = [0.88, 0.97];
/// The head rests this far inside the first.
const SLACK: f32 = 0.5f32.to_radians();
const LOOK_INTERVAL: f32 = 0.06;
/// It starts to duck this many seconds before a beam.
const LOOK_AHEAD: f32 = 0.35;
const HALF_LIFE: f32 = 0.07;
/// In radians a second.
const FASTEST_TILT: f32 = 150f32.to_radians();
const NEGLIGIBLE: f32 = 1e-3;

#[derive(Clone, Debug, Default)]
pub struct Crane {
    lift: f32,
    /// Downward, as it would be in a level view.
    tilt: f32,
    dodge: Dodge,
    /// Above the arm's end, as last seen.
    headroom: Headroom,
    /// Eased toward the headroom's.
    lean: Vec3A,
    look_due_in: f32,
    /// In the last step.
    arm_length: Option<f32>,
}

impl Stage for Crane {
    fn step(&mut self, work: &mut Work) {
        let offset = work.shot.position - work.arm.head;
        let wanted = self.wanted_lift(offset, work);
        let came_in = self.arm_length.replace(offset.length()).map_or(0.0, |last| last - offset.length());
        if wanted == 0.0 && self.lift.max(self.tilt) < NEGLIGIBLE {
            return (self.lift, self.tilt) = (0.0, 0.0);
        }
        let delta = if work.change.is_jump() { f32::INFINITY } else { work.real_delta };
        self.lean = self.headroom.lean.lerp(self.lean, decay(HALF_LIFE, delta));
        // The arm's own start may have been moved off a wall.
        let from_feet = work.shot.position + self.lean * wanted.max(self.lift) - work.state.target;
        let behind = from_feet.dot(back(work.view.x, 0.0));
        let [near_edge, edge] = EDGES.map(|share| (half_height(work) * share).atan());
        // An aim points where the player has put it.
        let tilts = f32::from(wanted > 0.0 && !work.intent.aiming) * work.config.motion_scale;
        let wanted_tilt = (wanted.atan2(behind) - near_edge + SLACK).clamp(0.0, -UNTILTED[0]) * tilts;
        let turn = eased(self.tilt, wanted_tilt, delta) - self.tilt;
        self.tilt += turn.abs().min(FASTEST_TILT * delta).copysign(turn);
        let pitch = work.view.y;
        let tilt = self.tilt * (1.0 - (pitch / UNTILTED[0]).max(pitch / UNTILTED[1])).max(0.0);

        let gap = PEERING[0].lerp(PEERING[1], (self.tilt / FRAC_PI_4).min(1.0));
        // It may have been pushed up off something, too.
        let peering = lift_to(gap, from_feet.with_y(offset.y.max(from_feet.y - work.config.pivot_height)));
        // It gets that far while the arm is still coming in, so that a cut does not end in the head.
        let lift = eased(self.lift, wanted, delta).max(wanted.min(peering).min(self.lift + came_in * 3.0));
        let below_middle = |lift: f32| (offset.y + lift).atan2(behind) + pitch - tilt;
        // From in front of the head, coming down takes it farther out of the picture.
        let lowest =
            below_middle(wanted.max(lift)).max(below_middle(lift)).max(below_middle(peering.min(lift)));
        let excess = f32::inverse_lerp(near_edge, edge, lowest).clamp(0.0, 1.0);
        let in_picture = behind.max(0.0) * (tilt - pitch + near_edge).min(1.55).tan() - offset.y;
        self.rise_to(lift.min(wanted.max(lift).lerp(peering, excess).max(in_picture)), offset, work);

        // Nor may the head leave by the top, as the camera comes down.
        let tilt = tilt.min((below_middle(self.lift) + tilt + edge).max(0.0));
        work.shot.rotation =
            Quat::from_euler(EulerRot::YXZ, work.view.x, pitch - tilt, work.state.composition.roll);
    }

    fn reset(&mut self) {
        *self = Self::default();
    }
}

impl Crane {
    /// It stops under whatever would hide the head from there.
    fn rise_to(&mut self, lift: f32, offset: Vec3A, work: &mut Work) {
        let (head, radius, lens_radius) = (work.arm.head, work.probe.with_skins(-0.3), work.lens_radius());
        let mast = Vec3A::Y + self.lean;
        let Some(world) = work.world.as_mut().filter(|_| lift > 0.0) else {
            self.lift = lift.max(0.0);
            return work.shot.position += mast * self.lift;
        };
        let line = |lift: f32| offset + mast * lift;
        let reach = world.sweep(head, line(lift), radius);
        self.lift = if reach < 1.0 {
            // Sliding up from the arm, beside what is in the way, finds the limit with no jitter.
            let station = (reach + radius / line(lift).length()).min(1.0);
            let lift = lift * world.sweep(head + offset * station, mast * lift * station, radius);
            let mut tries = [lift, lift * 0.85, lift * 0.5].into_iter();
            tries.find(|&lift| world.is_clear(head, line(lift), work.probe.with_skins(-1.0))).unwrap_or(0.0)
        } else {
            lift
        };
        if self.lift > 0.0 {
            work.shot.position = self.dodge.step(head, line(self.lift), lens_radius, work.real_delta, world);
        }
    }

    /// `offset` is from the head to where collision has left the camera. A lock's arm rises by itself.
    fn wanted_lift(&mut self, offset: Vec3A, work: &mut Work) -> f32 {
        // The bodies have yet to follow a shift of the origin.
        if work.world.is_none() {
            return self.lift;
        }
        let scale = (work.arm.distance / (GAP + ONSET)).min(1.0);
        let (gap, onset, length) = (GAP * scale, ONSET * scale, offset.length());
        let is_cut_short = work.state.room.z.max(length) < gap + onset && work.lock_aim.is_none();
        let Some(world) = work.world.as_mut().filter(|_| is_cut_short) else {
            self.look_due_in = 0.0;
            return 0.0;
        };
        let off_the_floor = f32::inverse_lerp(FLOOR_DROP[1], FLOOR_DROP[0], -offset.y).clamp(0.0, 1.0);
        // The greater of the length and the gap, with the corner rounded, so that coming in never takes the camera away.
        let distance = gap + (length - gap + onset).max(0.0).powi(2) / (4.0 * onset);
        let lift = lift_to(distance, offset) * off_the_floor;
        self.look_due_in -= work.real_delta;
        if self.look_due_in <= 0.0 {
            let (foot, radius) = (work.shot.position, work.probe.with_skins(-0.3));
            let walk = (work.state.velocity - work.state.floor_velocity).with_y(0.0) * LOOK_AHEAD;
            self.headroom = Headroom::at(foot, radius, world).ahead(foot, lift, walk, radius, world);
            self.look_due_in = LOOK_INTERVAL;
        }
        lift.min(self.headroom.metres)
    }
}

/// Of the picture, a metre ahead. The frame's is that of the last shot, and an aim narrows it by degrees in each step.
fn half_height(work: &Work) -> f32 {
    let zoom = (work.shot.fov_scale / work.state.shot.fov_scale).min(1.0);
    (work.frame.half_picture.y.atan() * zoom).tan()
}

/// What brings a camera that is at `offset` from the head to about that distance. From below, the lift sets in gradually.
fn lift_to(distance: f32, offset: Vec3A) -> f32 {
    let (above, below) = (offset.y.max(0.0), (-offset.y).max(0.0));
    let rise = ((distance * distance - offset.length_squared()).max(0.0) + above * above).sqrt() - above;
    rise + below * rise / distance
}

fn eased(now: f32, goal: f32, delta: f32) -> f32 {
    if (goal - now).abs() < NEGLIGIBLE * 0.1 { goal } else { goal.lerp(now, decay(HALF_LIFE, delta)) }
}
