//! Which points of a candidate are looked for.

use glam::Vec3A;

use super::Gaze;
use crate::geometry::{MOST_POINTS, Solid, landmarks};

impl Gaze {
    /// Whether some part is in clear sight of the camera, and some part of the origin. A candidate
    /// with no solids is the point `centre`.
    pub fn sees(
        &self,
        centre: Vec3A,
        mut solids: Vec<Solid>,
        mut is_clear: impl FnMut(Vec3A, Vec3A) -> bool,
    ) -> bool {
        let (eye, forward) = (self.view.eye, self.view.forward());
        // What the crosshair is on may show only through a gap, so one line stays on the axis.
        let entry = solids.iter().filter_map(|solid| solid.ray_entry(eye, forward)).reduce(f32::min);
        let whole = solids.is_empty().then_some(centre);
        let points = entry.map(|entry| eye + forward * entry).into_iter().chain(landmarks(&mut solids));
        let mut points = points.chain(whole).take(MOST_POINTS);
        points.clone().any(|point| is_clear(self.view.ray_origin(point), point))
            && (self.origin == eye || points.any(|point| is_clear(self.origin, point)))
    }
}
