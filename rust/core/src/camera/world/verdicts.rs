//! Remembers what is thin. A verdict takes up to two dozen rays, and one wall is met many times in a frame.

use arrayvec::ArrayVec;
use glam::Affine3A;

use super::gauge::{Gauge, Stick};
use super::obstacles::Obstacles;
use crate::geometry::RayHit;

/// Bodies move, so a verdict is kept for only so many seconds. A wrong "thin" is the worse.
const THIN_MEMORY: f32 = 0.25;
const WIDE_MEMORY: f32 = 1.0;
/// How far over a flat face one "wide" reaches, in metres.
const FACE_REACH: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
enum Verdict {
    Thin(Stick),
    Wide(RayHit),
}

#[derive(Clone, Debug, Default)]
pub struct Verdicts {
    /// Each with the time that it has left.
    known: ArrayVec<(Verdict, f32), 32>,
    width: f32,
}

impl Verdicts {
    pub fn begin_step(&mut self, width: f32, delta: f32) {
        let is_same_width = std::mem::replace(&mut self.width, width) == width;
        self.known.retain(|(_, time_left)| {
            *time_left -= delta;
            is_same_width && *time_left > 0.0
        });
    }

    pub fn carry(&mut self, by: &Affine3A) {
        for (verdict, _) in &mut self.known {
            match verdict {
                Verdict::Thin(stick) => stick.carry(by),
                Verdict::Wide(at) => {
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
        let verdicts = || self.known.iter().map(|(verdict, _)| verdict);
        if verdicts().any(|verdict| matches!(verdict, Verdict::Thin(stick) if stick.holds(at.position))) {
            return true;
        }
        if verdicts()
            .any(|verdict| matches!(verdict, Verdict::Wide(known) if self.is_same_surface(*known, at)))
        {
            return false;
        }
        let stick = Gauge { obstacles, width: self.width }.stick_at(at);
        if self.known.is_full() {
            self.known.remove(0);
        }
        self.known.push(
            stick.map_or((Verdict::Wide(at), WIDE_MEMORY), |stick| (Verdict::Thin(stick), THIN_MEMORY)),
        );
        stick.is_some()
    }

    fn is_same_surface(&self, known: RayHit, at: RayHit) -> bool {
        let (apart, alike) = (at.position - known.position, at.normal.dot(known.normal));
        let is_same_face = alike > 0.999 && apart.dot(at.normal).abs() < 0.01 && apart.length() < FACE_REACH;
        is_same_face || (alike > 0.7 && apart.length() < self.width * 0.5)
    }
}
