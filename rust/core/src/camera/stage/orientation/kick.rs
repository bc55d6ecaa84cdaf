use glam::Vec2;

use crate::easing::{Progress, smoothstep};

/// Recoil: the part of the yaw and pitch that will be given back.
#[derive(Clone, Debug, Default)]
pub struct Kick {
    pub owed: Vec2,
    progress: Progress,
}

impl Kick {
    pub fn add(&mut self, turn: Vec2) {
        *self = Self { owed: self.owed + turn, progress: Progress::START };
    }

    /// What the player pulls back is not given back again, or the aim would end up under where it began.
    pub fn note_turn(&mut self, turn: Vec2) {
        self.owed = (self.owed + turn).clamp(self.owed.min(Vec2::ZERO), self.owed.max(Vec2::ZERO));
    }

    /// Returns the turn that it gives back. An infinite `delta` is a cut.
    pub fn recover(&mut self, duration: f32, delta: f32) -> Vec2 {
        if self.owed == Vec2::ZERO {
            return Vec2::ZERO;
        }
        let (before, left_before) = (self.owed, smoothstep(1.0 - self.progress.share()));
        self.progress.advance(duration, delta);
        self.owed *= smoothstep(1.0 - self.progress.share()) / left_before;
        self.owed - before
    }
}
