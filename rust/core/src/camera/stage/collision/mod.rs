//! Eases the arm toward the room that it has and will soon have, and never shows one that is blocked.

mod dodge;
mod forecast;
mod foresight;
mod ramp;

use glam::{Affine3A, EulerRot, Quat, Vec3A};

pub use self::dodge::Dodge;
use self::forecast::LOOKS;
use self::foresight::Foresight;
use self::ramp::{Ramp, TURNS};
use super::work::{Stage, Work};
use crate::camera::damped_length::DampedLength;
use crate::camera::fit::{ArmLine, Measures, WHOLE};
use crate::camera::heading::back;
use crate::camera::world::{Probe, World};
use crate::camera::{Config, Shot};
use crate::easing::decay;

/// One plan is made this often, whatever the frame rate. A hair under a sixtieth, against rounding.
const PLAN_INTERVAL: f32 = 1.0 / 60.5;
const MOST_PLANS_PER_STEP: f32 = 2.0;
const YIELD_HALF_LIFE: f32 = 0.035;
/// In metres a second.
const FASTEST_YIELD: f32 = 24.0;
/// A cut that is slower than this many metres a second is not worth planning a way round.
const GENTLE_CUT: f32 = 8.0;
/// The share of a cut by which each measure then eases farther in, and the share of what it has that is left at least.
const FOLLOW_THROUGH: Measures = Measures::new(1.0, 0.5, 0.3);
const LEAST_LEFT: Measures = Measures::new(0.0, 0.0, 0.8);
const FOLLOW_THROUGH_TIME: f32 = 0.06;

#[derive(Clone, Debug, Default)]
pub struct Collision {
    /// For the shoulder, the rise and the length.
    lengths: [DampedLength; 3],
    /// The best fit, as last planned. None before the first step.
    best: Option<Measures>,
    foresight: Foresight,
    ramp: Ramp,
    dodge: Dodge,
    /// What it eases on to after a cut, and for how much longer.
    follow_through: Option<(Measures, f32)>,
    turn: usize,
    unplanned_time: f32,
    side: f32,
}

impl Stage for Collision {
    fn step(&mut self, work: &mut Work) {
        let line = work.line();
        self.foresight.track(work);
        self.limit(WHOLE.with_z(work.longest_arm), &line);
        let radius = work.lens_radius();
        let Work { state, view, .. } = work;
        let position = if let Some(world) = &mut work.world {
            let offset = self.fit(&line, work.probe, &work.config, work.real_delta, world);
            self.dodge.step(line.arm.head, offset, radius, work.real_delta, world)
        } else {
            line.arm.head + line.offset(self.kept(&line)) + self.dodge.0
        };
        state.room = Vec3A::from_array(self.lengths.each_ref().map(|length| length.length(f32::INFINITY)));
        state.sight = (position - line.arm.head, -back(view.x, view.y));
        let shares = line.shares(self.kept(&line));
        let lag_shares = Vec3A::new(shares.x, 1.0, shares.x) * shares.z;
        work.shot = Shot {
            position,
            rotation: Quat::from_euler(EulerRot::YXZ, view.x, view.y, state.composition.roll),
            fov_scale: state.composition.fov_scale,
            pivot: line.arm.head + line.arm.lag * lag_shares,
            head: line.arm.head + state.lag.trail * lag_shares,
            ..Shot::default()
        };
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn shift(&mut self, _by: &Affine3A, target_moved: Vec3A) {
        self.foresight.shift(target_moved);
    }

    fn turn_north(&mut self, _by: f32) {
        self.foresight = Foresight::default();
    }
}

impl Collision {
    /// How much of a line is kept, as things stand.
    fn kept(&self, line: &ArmLine) -> Measures {
        Vec3A::from_array(std::array::from_fn(|measure| self.lengths[measure].length(line.full[measure])))
    }

    /// Returns the line from the head to the camera.
    fn fit(&mut self, line: &ArmLine, probe: Probe, config: &Config, delta: f32, world: &mut World) -> Vec3A {
        // What the other shoulder had to give up says nothing of this one.
        if std::mem::replace(&mut self.side, line.arm.sideways) * line.arm.sideways < 0.0 {
            self.lengths[0] = DampedLength::default();
            self.follow_through = None;
            self.best = self.best.map(|best| best.with_x(f32::INFINITY));
        }
        let before = self.kept(line);
        if before == line.full && !self.foresight.is_moving() {
            self.lengths.iter_mut().for_each(DampedLength::relax);
        }
        match self.best {
            Some(best) => {
                let turn = self.turn;
                let goal =
                    self.plan(best, line, probe, delta, world).min(self.foresight.allowance(line, before));
                let goal = self
                    .ramp
                    .smooth(goal, before, [turn, self.turn])
                    .min(self.follow_through.map_or(WHOLE, |(goal, _)| goal));
                self.follow_through =
                    self.follow_through.map(|(goal, time)| (goal, time - delta)).filter(|it| it.1 > 0.0);
                self.ease(goal, line, config, delta);
            }
            None => {
                let best = *self.best.insert(line.best_fit(probe, world));
                self.limit(best, line);
            }
        }
        self.make_sure(before, line, probe, delta, world)
    }

    /// Looks at the present and at each moment ahead in turn. Returns the best fit for the present.
    fn plan(
        &mut self,
        mut best: Measures,
        line: &ArmLine,
        probe: Probe,
        delta: f32,
        world: &mut World,
    ) -> Measures {
        let kept = self.kept(line);
        let mut is_fresh = false;
        self.unplanned_time = (self.unplanned_time + delta).min(PLAN_INTERVAL * MOST_PLANS_PER_STEP + 1e-5);
        while self.unplanned_time >= PLAN_INTERVAL {
            self.unplanned_time -= PLAN_INTERVAL;
            self.turn = (self.turn + 1) % TURNS;
            match LOOKS.get(self.turn) {
                Some(&share) => self.foresight.look(share, line, kept, probe, world),
                // A whole arm is tested by the last sweep anyway.
                None if kept == line.full && best == WHOLE => {}
                None => (best, is_fresh) = (line.best_fit(probe, world), true),
            }
        }
        // At rest, the hold time counts from the very frame in which the way clears.
        if !is_fresh && best != WHOLE && !self.foresight.is_moving() && line.is_clear(probe, world) {
            best = WHOLE;
        }
        *self.best.insert(best)
    }

    fn ease(&mut self, goal: Measures, line: &ArmLine, config: &Config, delta: f32) {
        let (kept, goal) = (self.kept(line), goal.min(line.full));
        let yielded = goal.lerp(kept, decay(YIELD_HALF_LIFE, delta)).max(kept - FASTEST_YIELD * delta);
        for (measure, length) in self.lengths.iter_mut().enumerate() {
            length.step(line.full[measure], goal[measure].max(yielded[measure]), config, delta);
        }
    }

    fn limit(&mut self, most: Measures, line: &ArmLine) {
        for (measure, length) in self.lengths.iter_mut().enumerate() {
            length.limit(line.full[measure], most[measure]);
        }
    }

    /// The one sweep that must be right. What was not foreseen is a cut, by whichever way is the shorter.
    fn make_sure(
        &mut self,
        before: Measures,
        line: &ArmLine,
        probe: Probe,
        delta: f32,
        world: &mut World,
    ) -> Vec3A {
        let reach =
            |kept, world: &mut World| world.sweep(line.arm.head, line.offset(kept), probe.with_skins(0.0));
        let shortened =
            |kept: Measures, share: f32| if share < 1.0 { kept.with_z(kept.z * share) } else { kept };
        let kept = self.kept(line);
        let mut sure = shortened(kept, reach(kept, world));
        let cut = |to| line.offset(kept).distance(line.offset(to));
        if sure != kept && cut(sure) > GENTLE_CUT * delta {
            let met_thin = world.met_thin;
            let best = *self.best.insert(line.best_fit(probe, world));
            let tucked = kept.min(before).min(best).with_z(kept.z);
            if tucked != kept && cut(tucked) < cut(sure) {
                let other = shortened(tucked, reach(tucked, world));
                sure = if cut(other) < cut(sure) { other } else { sure };
            }
            // What came unforeseen is likely to go on closing in. A cut at every other frame would shudder.
            let shares = if self.foresight.is_moving() { FOLLOW_THROUGH } else { FOLLOW_THROUGH * Vec3A::X };
            let beyond = (sure - (kept - sure) * shares).max(sure * LEAST_LEFT);
            let earlier = self.follow_through.map_or(WHOLE, |(goal, _)| goal);
            let goal = Vec3A::select(beyond.cmplt(sure), beyond, WHOLE).min(earlier);
            self.follow_through = Some((goal, FOLLOW_THROUGH_TIME));
            world.met_thin |= met_thin;
        }
        self.limit(sure, line);
        line.offset(sure)
    }
}
