//! Which points of a candidate are looked for.

use glam::Vec3A;

use super::Gaze;
use crate::geometry::{Depth, MOST_POINTS, Solid, landmarks};

impl Gaze {
    /// Where a point is looked at from.
    pub fn sight_origin(&self, point: Vec3A) -> Vec3A {
        if self.nearness.is_some() { self.origin } else { self.view.ray_origin(point) }
    }
    /// Whether a body leaves a point of its own in sight. One that is inside it shows from any side.
    pub fn sees_on_body(&self, point: Vec3A, solids: &[Solid]) -> bool {
        /// A point that was put on a surface may be off it by this much.
        const SKIN: f32 = 0.02;
        let depths: Vec<_> = solids.iter().map(|solid| solid.depth_of(point)).collect();
        let hides = |(solid, depth): (&Solid, &Option<Depth>)| {
            let point = depth.map_or(point, |depth| point + depth.way_out * (depth.distance + SKIN));
            let from = self.sight_origin(point);
            let (direction, length) = (point - from).normalize_and_length();
            solid.outer_ray_entry(from, direction).is_some_and(|entry| entry < length - SKIN)
        };
        depths.iter().flatten().any(Depth::is_well_inside) || !solids.iter().zip(&depths).any(hides)
    }

    /// Whether some part is in clear sight of the camera, and some part of the origin. A candidate
    /// with no solids is the point `centre`. When picking by nearness, the camera's sight does not matter.
    pub fn sees(
        &self,
        centre: Vec3A,
        mut solids: Vec<Solid>,
        mut is_clear: impl FnMut(Vec3A, Vec3A) -> bool,
    ) -> bool {
        let (eye, forward) = self.ray();
        // What the crosshair is on may show only through a gap, so one line stays on the axis.
        let entry = solids.iter().filter_map(|solid| solid.ray_entry(eye, forward)).reduce(f32::min);
        let whole = solids.is_empty().then_some(centre);
        let points = entry.map(|entry| eye + forward * entry).into_iter().chain(landmarks(&mut solids));
        let mut points = points.chain(whole).take(MOST_POINTS);
        if self.nearness.is_some() {
            return points.any(|point| is_clear(self.origin, point));
        }
        points.clone().any(|point| is_clear(self.view.ray_origin(point), point))
            && (self.origin == self.view.eye || points.any(|point| is_clear(self.origin, point)))
    }
}
