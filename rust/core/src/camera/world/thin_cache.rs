//! Remembers what is thin. Measuring takes up to two dozen rays, and one wall is met many times in a frame.

use arrayvec::ArrayVec;
use glam::Affine3A;

use super::obstacles::Obstacles;
use super::thickness::{Pole, ThicknessProbe};
use crate::geometry::RayHit;

/// Bodies move, so a measurement is kept for only so many seconds. A wrong "thin" is the worse.
const THIN_MEMORY: f32 = 0.25;
const WIDE_MEMORY: f32 = 1.0;
/// How far over a flat face one "wide" reaches, in metres.
const FACE_REACH: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
enum Thickness {
    Thin(Pole),
    Wide(RayHit),
}

#[derive(Clone, Debug, Default)]
pub struct ThinCache {
    /// Each with the time that it has left.
    known: ArrayVec<(Thickness, f32), 32>,
    width: f32,
}

impl ThinCache {
    pub fn begin_step(&mut self, width: f32, delta: f32) {
        let is_same_width = std::mem::replace(&mut self.width, width) == width;
        self.known.retain(|(_, time_left)| {
            *time_left -= delta;
            is_same_width && *time_left > 0.0
        });
    }

    pub fn carry(&mut self, by: &Affine3A) {
        for (known, _) in &mut self.known {
            match known {
                Thickness::Thin(pole) => pole.carry(by),
                Thickness::Wide(at) => {
                    (at.position, at.normal) = (by.transform_point3a(at.position), by.matrix3 * at.normal)
                }
            }
        }
    }

    pub fn width(&self) -> f32 {
        self.width
    }

    pub fn is_thin(&mut self, at: RayHit, obstacles: &mut dyn Obstacles) -> bool {
        if self.width <= 0.0 || !at.normal.is_normalized() {
            return false;
        }
        let all = || self.known.iter().map(|(known, _)| known);
        if all().any(|known| matches!(known, Thickness::Thin(pole) if pole.holds(at.position))) {
            return true;
        }
        if all().any(|known| matches!(known, Thickness::Wide(known) if self.is_same_surface(*known, at))) {
            return false;
        }
        let pole = ThicknessProbe::new(obstacles, self.width).pole_at(at);
        if self.known.is_full() {
            self.known.remove(0);
        }
        self.known.push(
            pole.map_or((Thickness::Wide(at), WIDE_MEMORY), |pole| (Thickness::Thin(pole), THIN_MEMORY)),
        );
        pole.is_some()
    }

    fn is_same_surface(&self, known: RayHit, at: RayHit) -> bool {
        let (apart, alike) = (at.position - known.position, at.normal.dot(known.normal));
        let is_same_face = alike > 0.999 && apart.dot(at.normal).abs() < 0.01 && apart.length() < FACE_REACH;
        is_same_face || (alike > 0.7 && apart.length() < self.width * 0.5)
    }
}
