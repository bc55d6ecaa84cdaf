//! A shoulder swap toward a wall costs the arm its length. The camera then comes in first, at a pace that is no cut.

use glam::FloatExt;

use super::work::{Change, Stage, Work};
use crate::camera::Shoulder;
use crate::camera::arm::Arm;
use crate::easing::{Progress, smoothstep};

/// A smaller loss, in metres, is left to collision.
const LEAST_LOSS: f32 = 0.5;
/// On average, in metres a second.
const SPEED: f32 = 12.0;
/// The share of the swap's time in which the camera comes in.
const COMING_IN: f32 = 0.6;

#[derive(Clone, Debug, Default)]
pub struct Swap {
    /// As they were in the last step.
    shoulder: Option<Shoulder>,
    sideways: f32,
    slowed: Option<Slowed>,
}

#[derive(Clone, Copy, Debug)]
struct Slowed {
    sideways: f32,
    /// The arm's, before and after. None if it has the room, and is only catching up.
    lengths: Option<[f32; 2]>,
    duration: f32,
    progress: Progress,
}

impl Stage for Swap {
    fn step(&mut self, work: &mut Work) {
        let is_new = self.shoulder.replace(work.intent.shoulder) != Some(work.intent.shoulder);
        if work.change != Change::None || work.config.shoulder_swap_time <= 0.0 {
            self.slowed = None;
        } else if is_new {
            let lengths = lengths_of_swap(work);
            let needed = lengths.map_or(0.0, |[before, after]| (before - after) / SPEED / COMING_IN);
            self.slowed = (lengths.is_some() || self.slowed.is_some()).then_some(Slowed {
                sideways: self.sideways,
                lengths,
                duration: needed.max(work.config.shoulder_swap_time),
                progress: Progress::START,
            });
        }
        if let Some(Slowed { sideways, lengths, duration, progress }) = &mut self.slowed {
            progress.advance(*duration, work.real_delta);
            let mut share = smoothstep(progress.share());
            if let Some([before, after]) = lengths.filter(|_| work.frame.lock.is_none()) {
                work.longest_arm = before.lerp(after, smoothstep((progress.share() / COMING_IN).min(1.0)));
                // Beside a flat wall, the room for a shoulder goes by the inverse of the length.
                share *= f32::inverse_lerp(before.recip(), after.recip(), work.longest_arm.recip());
            }
            work.arm.sideways = sideways.lerp(work.arm.sideways, share);
            work.is_aim_shifting = true;
        }
        self.slowed.take_if(|slowed| slowed.progress.is_over());
        self.sideways = work.arm.sideways;
    }
}

/// The arm's length now and at the new shoulder, if that is much shorter.
fn lengths_of_swap(work: &mut Work) -> Option<[f32; 2]> {
    let line = work.line().of(Arm { sideways: work.settled_sideways, ..work.arm });
    let before = work.state.room.z.min(line.full.z);
    let after = line.best_fit(work.probe, work.world.as_mut()?).z.max(0.01);
    (after < before - LEAST_LOSS).then_some([before, after])
}
