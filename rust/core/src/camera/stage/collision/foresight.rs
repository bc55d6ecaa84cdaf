//! Obstacles do not all move alike, so there is a forecast for each way of moving.

use glam::Vec3A;

use super::forecast::Forecast;
use crate::camera::MOST_PASSING;
use crate::camera::fit::{ArmLine, Measures};
use crate::camera::stage::work::Work;
use crate::camera::world::{Probe, World};

#[derive(Clone, Debug, Default)]
pub struct Foresight {
    /// Of everything, as if it all went along with the target's floor.
    own: Forecast,
    /// Of each of the frame's `passing` groups.
    passing: [Option<Forecast>; MOST_PASSING],
}

impl Foresight {
    pub fn track(&mut self, work: &Work) {
        // A lock's arm has looked ahead for itself.
        if work.lock_aim.is_some() || work.world.is_none() {
            return *self = Self::default();
        }
        let Work { frame, state, arm, view, real_delta, .. } = work;
        let pace = if *real_delta > frame.delta { frame.delta / real_delta } else { 1.0 };
        self.own.shift(frame.carried);
        self.own.track(arm, *view, (state.velocity - state.floor_velocity) * pace, 0.0, *real_delta);
        for (slot, velocity) in self.passing.iter_mut().zip(frame.passing) {
            let Some(velocity) = velocity else {
                *slot = None;
                continue;
            };
            let forecast = slot.get_or_insert_default();
            forecast.shift(velocity * frame.delta);
            let lift_rate = (state.floor_velocity.y - velocity.y) * pace;
            forecast.track(arm, *view, (state.velocity - velocity) * pace, lift_rate, *real_delta);
        }
    }

    pub fn shift(&mut self, offset: Vec3A) {
        self.passing.iter_mut().flatten().chain([&mut self.own]).for_each(|forecast| forecast.shift(offset));
    }

    /// Whether the arm is moving past anything.
    pub fn is_moving(&self) -> bool {
        self.own.is_moving() || self.passing.iter().flatten().any(Forecast::is_moving)
    }

    /// As [`Forecast::look`].
    pub fn look(&mut self, share: f32, line: &ArmLine, kept: Measures, probe: Probe, world: &mut World) {
        if self.own.is_moving() {
            self.own.look(share, line, kept, probe, world);
        }
        for (group, forecast) in self.passing.iter_mut().enumerate() {
            if let Some(forecast) = forecast.as_mut().filter(|forecast| forecast.is_moving()) {
                world.among(group, |world| forecast.look(share, line, kept, probe, world));
            }
        }
    }

    /// As [`Forecast::allowance`].
    pub fn allowance(&self, line: &ArmLine, kept: Measures) -> Measures {
        let others = self.passing.iter().flatten().map(|forecast| forecast.allowance(line, kept));
        others.fold(self.own.allowance(line, kept), Measures::min)
    }
}
