//! Arrows on a circle, with ahead at the top.

use glam::Vec2;

use super::face::{Plots, Sightings, Theme};
use crate::draw::Mesh;
use crate::geometry::circle;
use crate::lanes::{Floats, Mask, Vec2s};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    pub radius: f32,
}

impl Default for Ring {
    fn default() -> Self {
        Self { radius: 120.0 }
    }
}

impl Ring {
    #[inline(always)]
    pub(super) fn plot(&self, size: Vec2, sightings: &Sightings) -> Plots {
        // Straight above or below, it is ahead.
        let level = Vec2s { y: sightings.level.y - 1e-6, ..sightings.level };
        let way = level * Vec2s::both(Floats::ONE / level.length_squared().sqrt());
        let position = Vec2s::splat(size * 0.5) + way * Vec2s::both(Floats::splat(self.radius));
        Plots { position, excess: Floats::ZERO, is_cued: Mask::ALL, cue: way }
    }

    pub(super) fn backdrop(&self, size: Vec2, theme: &Theme, mesh: &mut Mesh) {
        if theme.line.w > 0.0 {
            mesh.stroke(&circle(size * 0.5, self.radius, 128), 1.5, theme.line);
        }
    }
}
