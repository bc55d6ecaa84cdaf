//! Aiming scales a field of view that the game may write to at any time.

use crate::easing::decay;

/// What Camera3D accepts, in degrees.
pub const FOV_RANGE: (f32, f32) = (1.0, 179.0);
const CARRY_HALF_LIFE: f32 = 0.05;

/// The game's own field of view, and what was written over it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoomed {
    pub base: f32,
    pub written: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Fov {
    pub zoomed: Option<Zoomed>,
    /// Degrees that are added to the base, and die away.
    carry: f32,
}

impl Fov {
    /// A value that this did not write is the game's, and is the new base.
    pub fn base(&self, now: f32) -> f32 {
        self.zoomed.filter(|zoomed| zoomed.written == now).map_or(now, |zoomed| zoomed.base)
    }

    /// The value to write in place of `now`.
    pub fn scale(&mut self, now: f32, scale: f32, delta: f32) -> f32 {
        let base = self.base(now);
        let carry = self.carry * decay(CARRY_HALF_LIFE, delta);
        self.carry = if carry.abs() > 0.01 && scale != 1.0 { carry } else { 0.0 };
        let written = ((base + self.carry) * scale).clamp(FOV_RANGE.0, FOV_RANGE.1);
        self.zoomed = (scale != 1.0).then_some(Zoomed { base, written });
        written
    }

    /// A tween starts from the value that it reads, which is zoomed already. Zooming that again would
    /// make the picture jump, so the difference is let in gradually.
    pub fn notice_tween(&mut self, now: f32) {
        if let Some(Zoomed { base, written }) = self.zoomed
            && now != written
            && (now - written).abs() < (now - base).abs()
        {
            self.carry += base - now;
        }
    }
}
