use glam::{Vec2, Vec3A, Vec3Swizzles};

use crate::geometry::{OrientedBox, Projected, Rect, View};

/// An orthographic picture has no angles. Offsets in it count as they would at Godot's default
/// field of view, whose half-angle has this tangent.
const ORTHOGRAPHIC_SLOPE: f32 = 0.767_327;

/// Where the player looks from, and where they reach from.
#[derive(Clone, Copy, Debug)]
pub struct Gaze {
    pub view: View,
    pub origin: Vec3A,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Measure {
    /// From the forward axis to the nearest part.
    pub angle: f32,
    pub centre_angle: f32,
    /// From the origin to the nearest part.
    pub distance: f32,
    pub is_behind_origin: bool,
}

impl Gaze {
    pub fn measure(&self, bounds: &OrientedBox) -> Measure {
        let (corners, forward) = (bounds.corners(), self.view.forward());
        let is_on_axis = bounds.ray_entry(self.view.eye, forward).is_some();
        Measure {
            angle: if is_on_axis { 0.0 } else { self.least_angle(&corners) },
            centre_angle: off_axis(self.bearing(bounds.centre())),
            distance: bounds.nearest_to(self.origin).distance(self.origin),
            is_behind_origin: corners.iter().all(|&corner| (corner - self.origin).dot(forward) < 0.0),
        }
    }

    /// Where the centre of some bounds is on screen. With none, or behind the camera, the forward axis.
    pub fn screen_position(&self, bounds: Option<&OrientedBox>) -> Vec2 {
        match bounds.map(|bounds| self.view.project(bounds.centre())) {
            Some(Projected { point, is_behind: false }) => point,
            _ => self.view.axis_on_screen(),
        }
    }

    /// The same, if any of the bounds is in the picture, which is one unit high.
    pub fn position_in_picture(&self, bounds: &OrientedBox) -> Option<Vec2> {
        let picture = Rect::new(Vec2::ZERO, Vec2::new(self.view.lens.aspect, 1.0));
        self.view
            .screen_box(bounds)
            .filter(|rect| rect.gap(picture) <= 0.0)
            .map(|_| self.screen_position(Some(bounds)))
    }

    /// A vector whose angle from +Z is the point's angle from the forward axis.
    #[inline]
    pub(super) fn bearing(&self, point: Vec3A) -> Vec3A {
        let seen = self.view.to_view(point);
        if self.view.lens.is_orthographic() {
            seen.with_z(self.view.lens.window().size().y * 0.5 / ORTHOGRAPHIC_SLOPE)
        } else {
            seen
        }
    }

    /// When the axis misses a box, the part at the least angle is on an edge.
    fn least_angle(&self, corners: &[Vec3A; 8]) -> f32 {
        let bearings = corners.map(|corner| self.bearing(corner));
        let along_edges = OrientedBox::EDGES.iter().filter_map(|&(from, to)| {
            let (a, step) = (bearings[from], bearings[to] - bearings[from]);
            // Where the cosine of the angle is stationary along the edge.
            let (across, sideways) = (a.xy(), step.xy());
            let t = (a.z * across.dot(sideways) - step.z * across.length_squared())
                / (step.z * across.dot(sideways) - a.z * sideways.length_squared());
            (t > 0.0 && t < 1.0).then(|| a + step * t)
        });
        bearings.into_iter().chain(along_edges).map(off_axis).min_by(f32::total_cmp).unwrap_or_default()
    }
}

/// `acos` would lose the small angles, which are the ones that matter.
fn off_axis(bearing: Vec3A) -> f32 {
    bearing.xy().length().atan2(bearing.z)
}
