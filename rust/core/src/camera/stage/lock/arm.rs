//! In a lock, swings the arm to where there is room and both fighters can be seen. Afterwards, eases it back.

use glam::{FloatExt, Vec2, Vec3A, Vec3Swizzles};

use super::enemy::Enemy;
use super::pace::{MOST_BEND, Pace, RETURN_TIME, top_speed};
use super::reach::{Reach, Spoke};
use super::search::{Ring, Search};
use crate::camera::arm::Arm;
use crate::camera::heading::{back, wrap, yaw_of};
use crate::camera::stage::work::{LockAim, Stage, Work};
use crate::camera::world::World;
use crate::camera::{LockTarget, Shoulder};
use crate::easing::{Progress, decay, smoothstep};

/// With less shoulder than this, in metres, the player is in front of the enemy.
const CLEAR_SHOULDER: f32 = 0.6;
/// The sine of the widest swing that makes up for the shoulder.
const WIDEST_ALLOWANCE: f32 = 0.55;
/// The steepest that the arm rises to line up with a low enemy, and how far it rises to see over the player.
const USUAL_SLOPE: f32 = 11f32.to_radians();
const OVER_THE_HEAD: f32 = 19f32.to_radians();
/// The share of the pivot's height that the camera gives up before the view tilts away from the arm.
const DEEPEST_SINK: f32 = 0.3;
/// With no room behind, the camera rises to stay this many metres from the head.
const LEAST_GAP: f32 = 1.45;
/// It backs off from an enemy by as much as the point to look at is over the first, up to the second.
const GIANT: [f32; 2] = [1.5, 2.5];
const RISE_HALF_LIFE: f32 = 0.06;
const SINK_HALF_LIFE: f32 = 0.15;
/// It stays this many metres above what it could sink onto.
const SINK_MARGIN: f32 = 0.03;
const WALK_HALF_LIFE: f32 = 0.05;
/// Of the view's top speed, which must keep up with the arm and with the enemy too.
const SPEED_SHARE: f32 = 0.9;
/// Of the rate at which the player circles, which the arm takes up at once. All of it would overshoot.
const CIRCLING_SHARE: f32 = 0.7;
const ACCELERATION: f32 = 900f32.to_radians();

#[derive(Clone, Debug, Default)]
pub struct LockArm {
    swing: Option<Swing>,
    /// Once a lock has ended: the arm as it was less the arm as the player has it, and how much of that is made up.
    leftover: Option<(Arm, Progress)>,
}

/// The camera's place round the head. It has no shoulder: that is part of the yaw.
#[derive(Clone, Debug)]
struct Swing {
    enemy: Enemy,
    yaw: f32,
    speed: Vec2,
    rise: f32,
    reach: Reach,
    search: Search,
    walk: Vec3A,
}

impl Stage for LockArm {
    fn step(&mut self, work: &mut Work) {
        if let Some(target) = work.frame.lock {
            let swing = match &mut self.swing {
                Some(swing) if !work.change.is_jump() => swing,
                slot => slot.insert(Swing::new(target, work)),
            };
            swing.step(target, work);
            work.arm = swing.arm(work.arm);
            if let Some((_, progress)) = self.leftover.take() {
                work.state.borrowed_turn *= 1.0 - smoothstep(progress.share());
            }
        } else {
            self.ease_back(work);
        }
        let heading = self.swing.as_ref().map(|swing| swing.enemy.heading());
        work.state.movement.set_lock(heading, work.intent.yaw);
    }

    fn turn_north(&mut self, by: f32) {
        if let Some(swing) = &mut self.swing {
            (swing.yaw, swing.enemy.bearing) = (wrap(swing.yaw + by), wrap(swing.enemy.bearing + by));
        }
    }
}

impl LockArm {
    fn ease_back(&mut self, work: &mut Work) {
        let own = &mut work.arm;
        if let Some(last) = self.swing.take().map(|swing| swing.arm(*own)) {
            let angles = Vec2::new(wrap(last.angles.x - own.angles.x), last.angles.y - own.angles.y);
            let gap = Arm { angles, distance: last.distance - own.distance, sideways: -own.sideways, ..last };
            self.leftover = Some((gap, Progress::START));
        }
        let Some((gap, progress)) = &mut self.leftover else { return };
        progress.advance(RETURN_TIME, if work.change.is_jump() { f32::INFINITY } else { work.frame.delta });
        let left = 1.0 - smoothstep(progress.share());
        own.angles += gap.angles * left;
        own.distance = (own.distance + gap.distance * left).max(0.0);
        own.sideways += gap.sideways * left;
        work.view.x += work.state.borrowed_turn * left;
        if self.leftover.take_if(|(_, progress)| progress.is_over()).is_some() {
            work.state.borrowed_turn = 0.0;
        }
    }
}

impl Swing {
    /// From where the camera is.
    fn new(target: LockTarget, work: &Work) -> Self {
        let offset =
            if work.change.is_jump() { work.arm.offset() } else { work.state.sight.0 } - work.arm.lag;
        Self {
            enemy: Enemy::new(target, work.state.target, work.view.x),
            yaw: yaw_of(-offset).unwrap_or(work.view.x),
            speed: Vec2::ZERO,
            rise: offset.y,
            reach: Reach::new(offset.xz().length()),
            search: Search::default(),
            walk: Vec3A::ZERO,
        }
    }

    fn arm(&self, own: Arm) -> Arm {
        let (rise, reach) = (self.rise, self.reach.metres);
        Arm {
            angles: Vec2::new(self.yaw, -rise.atan2(reach)),
            distance: rise.hypot(reach),
            sideways: 0.0,
            ..own
        }
    }

    /// The reach looks ahead only along the level, so coming down on a low wall would be a cut.
    fn would_sink_onto_something(&self, head: Vec3A, rise: f32, clearance: f32, world: &mut World) -> bool {
        let spoke = back(self.yaw, 0.0) * (self.reach.metres - SINK_MARGIN).max(0.0);
        let mut is_blocked = |rise: f32| world.sweep(head + Vec3A::Y * rise, spoke, clearance) < 1.0;
        rise < self.rise && is_blocked(rise - SINK_MARGIN) && !is_blocked(self.rise)
    }

    fn step(&mut self, target: LockTarget, work: &mut Work) {
        let is_cut = work.change.is_jump();
        let delta = if is_cut { f32::INFINITY } else { work.frame.delta };
        self.enemy.step(target, work.state.target, work.frame.delta);
        let walk = (work.state.velocity - work.state.floor_velocity).with_y(0.0);
        self.enemy.note_stride(walk * work.frame.delta, work.state.movement.is_strafing());
        self.walk = walk.lerp(self.walk, decay(WALK_HALF_LIFE, delta));

        let (head, aim) = (work.arm.head, work.state.target + self.enemy.to_aim());
        let share = work.arm.third_person_share();
        let distance = work.arm.distance + (self.enemy.offset.y - GIANT[0]).clamp(0.0, GIANT[1]) * share;
        let (range, shoulder) = ((aim - head).xz().length().max(1e-6), shoulder_of(work));
        let slope = slope_for(Vec2::new(range.max(1.0), aim.y - head.y), distance, work);
        let allowance = (shoulder / range).min(WIDEST_ALLOWANCE).asin();
        let home = (allowance + shoulder.atan2(distance * slope.cos())) * work.intent.shoulder.aiming_side();
        let (clearance, present) = (work.probe.with_skins(2.0), wrap(self.yaw - self.enemy.bearing));
        let blind_angle = allowance.min(CLEAR_SHOULDER / range);
        let mut world = work.world.as_mut().filter(|_| distance > clearance);

        let mut ray = |motion: Vec3A| {
            let (way, length) = motion.normalize_and_length();
            let span = length + clearance * 1.3;
            let share =
                world.as_mut().filter(|_| length > 1e-3).map_or(1.0, |world| world.ray(head, way * span));
            if share < 1.0 { (share * span - clearance * 1.3).max(0.0) / length } else { 1.0 }
        };
        let walk_time = Reach::HORIZON * ray(self.walk * Reach::HORIZON);
        let is_behind_head =
            if is_cut { 0.0 } else { (1.0 - present.abs() / blind_angle.max(1e-6)).max(0.0) };
        let slope = slope.min(slope.lerp(-OVER_THE_HEAD, if slope < 0.0 { is_behind_head } else { 0.0 }));
        let (radius, least_gap) = ((distance * slope.cos()).hypot(shoulder), LEAST_GAP.min(distance));
        let cramped_rise = (least_gap.powi(2) - self.reach.tightest().powi(2)).max(0.0).sqrt();
        let rise = (-distance * slope.sin()).max(if cramped_rise > 0.0 { cramped_rise } else { f32::MIN });
        let rise = rise
            .lerp(self.rise, decay(if rise > self.rise { RISE_HALF_LIFE } else { SINK_HALF_LIFE }, delta));
        let rise = rise * ray(Vec3A::Y * rise);
        if is_cut
            || !world
                .as_mut()
                .is_some_and(|world| self.would_sink_onto_something(head, rise, clearance, world))
        {
            self.rise = rise;
        }
        let hub = head + Vec3A::Y * self.rise;

        let ring = Ring {
            head,
            centre: hub + self.walk * walk_time,
            radius,
            aim,
            girth: self.enemy.offset.y.abs() * 0.15,
            bearing: self.enemy.bearing,
            home,
            present: if is_cut { home } else { present },
            blind_angle,
            clearance,
        };
        let goal = world.as_mut().map_or(home, |world| self.search.step(&ring, delta, world));
        let gap = wrap(goal - present);
        let pace =
            Pace { top_speed: top_speed(&work.config) * SPEED_SHARE, acceleration: ACCELERATION, gain: 7.0 };
        // Trailing a player who circles toward the camera's shoulder would put them in front of the enemy.
        let is_closing_line =
            goal == home && work.state.movement.is_strafing() && self.enemy.bearing_rate * home > 0.0;
        let drift = Vec2::X * if is_closing_line { self.enemy.bearing_rate * CIRCLING_SHARE } else { 0.0 };
        self.yaw += if is_cut { gap } else { pace.turn(&mut self.speed, Vec2::X * gap, drift, delta).x };
        let spoke = Spoke {
            hub,
            yaw: self.yaw,
            length: radius,
            walk: self.walk,
            walk_time,
            turn_rate: self.speed.x,
            clearance,
        };
        self.yaw = wrap(self.yaw + self.reach.step(&spoke, delta, world));
        let borrowed_turn = if is_centred(work) { allowance } else { 0.0 };
        work.lock_aim = Some(LockAim { point: aim, swing_rate: self.speed.x, borrowed_turn });
    }
}

fn is_centred(work: &Work) -> bool {
    work.intent.shoulder == Shoulder::Center && !work.intent.aiming
}

/// How far to the side of the head the line of sight passes. A centred camera borrows a shoulder.
fn shoulder_of(work: &Work) -> f32 {
    let least = CLEAR_SHOULDER.max(if is_centred(work) { work.config.shoulder_offset } else { 0.0 });
    work.arm.sideways.abs().max(least * work.arm.third_person_share())
}

/// The arm's pitch, for a point that is so far ahead of the head and above it.
///
/// The arm lines up with the point until the camera would sink too low. Then only the view tilts on,
/// then the point rises in the picture, and only to keep it there does the arm sink after all. For a point far
/// below, the arm rises until the view can have it in the middle.
fn slope_for(point: Vec2, distance: f32, work: &Work) -> f32 {
    let seen_from = |slope: f32| (point + Vec2::from_angle(slope) * distance).to_angle();
    let bend = MOST_BEND.min(work.frame.safe_tilt());
    let in_picture = bend + work.frame.safe_tilt();
    let lowest = (work.config.pivot_height.max(0.0) * DEEPEST_SINK / distance.max(1e-6)).min(1.0).asin();
    let lined_up = point.to_angle().min(lowest).max(-USUAL_SLOPE);
    let slope = (0..16).fold(lined_up, |slope, _| {
        slope.max(seen_from(slope) - in_picture).min(seen_from(slope) + bend * 0.9)
    });
    slope.max(work.config.limit_pitch(f32::NEG_INFINITY))
}
