//! How far the camera can rise from the arm's end, and along what line.

use glam::Vec3A;

use crate::camera::world::World;

/// In metres.
const HIGHEST: f32 = 2.04;
/// Left under a ceiling, so that it is easing that meets one which moves.
const SPARE: f32 = 0.025;
/// The tangent of the most that a wall may lean in. Anything flatter is a ceiling.
const STEEPEST_LEAN: f32 = 0.4;
/// Added to a wall's own lean, so as not to scrape along it.
const LEAN_MARGIN: f32 = 0.02;
/// A sphere that has stopped at a surface touches it once it is this much larger.
const TOUCH: f32 = 0.02;
/// In metres. A shorter walk is standing still, and a smaller overhang is rounding.
const LEAST_GAP: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub struct Headroom {
    pub metres: f32,
    /// How far it goes on the level for each metre up, to stay off a wall that leans in.
    pub lean: Vec3A,
}

impl Headroom {
    /// For a sphere of `radius` at `foot`.
    pub fn at(foot: Vec3A, radius: f32, world: &mut World) -> Self {
        let upright = Self::along(Vec3A::ZERO, foot, radius, world);
        if upright.metres + SPARE >= HIGHEST {
            return upright;
        }
        let top = foot + Vec3A::Y * (upright.metres + SPARE);
        let normal = world.escape(top, radius + TOUCH).unwrap_or(Vec3A::NEG_Y);
        let (way, width) = normal.with_y(0.0).normalize_and_length();
        if normal.y >= 0.0 || -normal.y > width * STEEPEST_LEAN {
            return upright;
        }
        let leaning = Self::along(way * (LEAN_MARGIN - normal.y / width), foot, radius, world);
        if leaning.metres > upright.metres { leaning } else { upright }
    }

    /// Less, if a camera that is so far up would meet a beam within `walk`, where the arm's end will pass under.
    pub fn ahead(self, foot: Vec3A, lift: f32, walk: Vec3A, radius: f32, world: &mut World) -> Self {
        let (way, length) = walk.normalize_and_length();
        if length < LEAST_GAP {
            return self;
        }
        let high = length * world.sweep(foot + (Vec3A::Y + self.lean) * lift.min(self.metres), walk, radius);
        let low = if high < length { length * world.sweep(foot, walk, radius) } else { length };
        if low < high + LEAST_GAP {
            return self;
        }
        let under = Self::at(foot + way * (high + radius).min(low - LEAST_GAP * 0.5), radius, world);
        Self { metres: self.metres.min(under.metres), ..self }
    }

    fn along(lean: Vec3A, foot: Vec3A, radius: f32, world: &mut World) -> Self {
        let share = world.sweep(foot, (Vec3A::Y + lean) * HIGHEST, radius);
        Self { metres: (HIGHEST * share - SPARE).max(0.0), lean }
    }
}
