//! Which points of a candidate are looked for. Every one is on the thing itself, since the corners of
//! its box are often empty air, and may be on the near side of a wall that hides it.

use std::rc::Rc;

use glam::{Affine3A, Vec3A};

use super::Gaze;
use crate::geometry::{Aabb, Surface};

/// Bounds the rays to a candidate of many parts.
const MOST_POINTS: usize = 24;

/// One part of a candidate.
#[derive(Clone, Debug)]
pub struct Solid {
    pub pose: Affine3A,
    pub aabb: Aabb,
    /// None if its shape is not known. It is then taken to fill the middle of its box.
    pub surface: Option<Rc<Surface>>,
}

impl Solid {
    fn landmark(&self, index: usize) -> Option<Vec3A> {
        let local = match &self.surface {
            Some(surface) => *surface.landmarks().get(index)?,
            None => {
                let ways = [Vec3A::ZERO, Vec3A::Y, Vec3A::X, -Vec3A::X, Vec3A::Z, -Vec3A::Z, -Vec3A::Y];
                self.aabb.centre + self.aabb.half * *ways.get(index)? * 0.5
            }
        };
        Some(self.pose.transform_point3a(local))
    }

    fn ray_entry(&self, from: Vec3A, direction: Vec3A) -> Option<f32> {
        let inverse = self.pose.inverse();
        let (from, direction) = (inverse.transform_point3a(from), inverse.transform_vector3a(direction));
        match &self.surface {
            Some(surface) => surface.ray_entry(from, direction),
            None => Aabb { half: self.aabb.half * 0.5, ..self.aabb }.ray_entry(from, direction),
        }
    }

    fn size(&self) -> f32 {
        self.aabb.transformed(&self.pose).half.length()
    }
}

impl Gaze {
    /// Whether some part is in clear sight of the camera, and some part of the origin. A candidate
    /// with no solids is the point `centre`.
    pub fn sees(
        &self,
        centre: Vec3A,
        mut solids: Vec<Solid>,
        mut is_clear: impl FnMut(Vec3A, Vec3A) -> bool,
    ) -> bool {
        solids.sort_by(|a, b| b.size().total_cmp(&a.size()));
        let (eye, forward) = (self.view.eye, self.view.forward());
        // What the crosshair is on may show only through a gap, so one line stays on the axis.
        let entry = solids.iter().filter_map(|solid| solid.ray_entry(eye, forward)).reduce(f32::min);
        let in_turn =
            (0..MOST_POINTS).flat_map(|index| solids.iter().filter_map(move |solid| solid.landmark(index)));
        let points = entry.map(|entry| eye + forward * entry).into_iter().chain(in_turn);
        let mut points = points.chain(solids.is_empty().then_some(centre)).take(MOST_POINTS);
        points.clone().any(|point| is_clear(self.view.ray_origin(point), point))
            && (self.origin == eye || points.any(|point| is_clear(self.origin, point)))
    }
}
