//! Eases the arm toward the room that it has and will soon have, and never shows one that is blocked.

mod dodge;

mod forecast;

use glam::{Affine3A, EulerRot, Quat, Vec3A};

use self::dodge::Dodge;
use self::forecast::{Forecast, LOOKS};
use super::work::{Stage, Work};
use crate::camera::damped_length::DampedLength;
use crate::camera::easing::decay;
use crate::camera::fit::{ArmLine, Measures, WHOLE};
use crate::camera::heading::back;
use crate::camera::world::{Probe, World};
use crate::camera::{CameraFrame, Config, Shot};

/// One plan is made this often, whatever the frame rate. A hair under a sixtieth, against rounding.
const PLAN_INTERVAL: f32 = 1.0 / 60.5;
const MOST_PLANS_PER_STEP: f32 = 2.0;
const YIELD_HALF_LIFE: f32 = 0.035;
/// In metres a second.
const FASTEST_YIELD: f32 = 24.0;
/// A cut that is slower than this many metres a second is not worth planning a way round.
const GENTLE_CUT: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub struct Collision {
    /// For the shoulder, the rise and the length.
    lengths: [DampedLength; 3],
    /// The best fit, as last planned. None before the first step.
    best: Option<Measures>,
    forecast: Forecast,
    dodge: Dodge,
    turn: usize,
    unplanned_time: f32,
    side: f32,
}

impl Stage for Collision {
    fn step(&mut self, work: &mut Work) {
        let line = work.line();
        let Work { frame, state, view, .. } = work;
        let position = if let Some(world) = &mut work.world {
            let real = CameraFrame { delta: work.real_delta, ..**frame };
            let pace = if real.delta > frame.delta { frame.delta / real.delta } else { 1.0 };
            self.forecast.shift(frame.carried);
            // A lock's arm has looked ahead for itself.
            let velocity = work.lock_aim.is_none().then(|| (state.velocity - state.floor_velocity) * pace);
            self.fit(&line, velocity, work.probe, &work.config, &real, world)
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
        self.forecast.shift(target_moved);
    }

    fn turn_north(&mut self, _by: f32) {
        self.forecast = Forecast::default();
    }
}

impl Collision {
    /// How much of a line is kept, as things stand.
    fn kept(&self, line: &ArmLine) -> Measures {
        Vec3A::from_array(std::array::from_fn(|measure| self.lengths[measure].length(line.full[measure])))
    }

    /// Returns where the camera goes. `velocity` is the target's over its floor. With none, nothing is foreseen.
    fn fit(
        &mut self,
        line: &ArmLine,
        velocity: Option<Vec3A>,
        probe: Probe,
        config: &Config,
        frame: &CameraFrame,
        world: &mut World,
    ) -> Vec3A {
        // What the other shoulder had to give up says nothing of this one.
        if std::mem::replace(&mut self.side, line.arm.sideways) * line.arm.sideways < 0.0 {
            self.lengths[0] = DampedLength::default();
            self.best = self.best.map(|best| best.with_x(f32::INFINITY));
        }
        match velocity {
            Some(velocity) => self.forecast.track(&line.arm, velocity, frame.delta),
            None => self.forecast = Forecast::default(),
        }
        let before = self.kept(line);
        match self.best {
            Some(best) => {
                let goal = self
                    .plan(best, line, probe, frame.delta, world)
                    .min(self.forecast.allowance(line, before));
                self.ease(goal, line, config, frame.delta);
            }
            None => {
                let best = *self.best.insert(line.best_fit(probe, world));
                self.limit(best, line);
            }
        }
        let offset = self.make_sure(before, line, probe, frame.delta, world);
        let radius = (frame.near_plane_radius + 0.01).min(probe.with_skins(0.0));
        self.dodge.step(line.arm.head, offset, radius, frame.delta, world)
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
            self.turn = (self.turn + 1) % (LOOKS.len() + 1);
            match LOOKS.get(self.turn) {
                Some(&share) if self.forecast.is_moving() => {
                    self.forecast.look(share, line, kept, probe, world)
                }
                Some(_) => {}
                // A whole arm is tested by the last sweep anyway.
                None if kept == line.full && best == WHOLE => {}
                None => (best, is_fresh) = (line.best_fit(probe, world), true),
            }
        }
        // The hold time counts from the very frame in which the way clears.
        if !is_fresh && best != WHOLE && line.is_clear(probe, world) {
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
            if sure.x < kept.x {
                self.best = Some(best.with_x((sure.x * 2.0 - kept.x).max(0.0)));
            }
            world.met_thin |= met_thin;
        }
        self.limit(sure, line);
        line.offset(sure)
    }
}
