use glam::{Mat3A, Quat, Vec2, Vec3, Vec3A, Vec3Swizzles};

use crate::geometry::{OrientedBox, Projected, Rect, View};

/// An orthographic picture has no angles. Offsets in it count as they would at Godot's default
/// field of view, whose half-angle has this tangent.
const ORTHOGRAPHIC_SLOPE: f32 = 0.767_327;

/// Where the player looks from, and where they reach from.
#[derive(Clone, Copy, Debug)]
pub struct Gaze {
    pub view: View,
    pub origin: Vec3A,
    /// Whether what lies between the camera and the origin counts, as it does in a view from above.
    pub looks_behind_origin: bool,
    /// None: along the forward axis.
    aim: Option<Aim>,
}

/// Takes the view's axes to those in which the aim is the forward axis.
#[derive(Clone, Copy, Debug)]
struct Aim {
    shift: Vec3A,
    turn: Mat3A,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Measure {
    /// From the aim to the nearest part.
    pub angle: f32,
    pub centre_angle: f32,
    /// From the origin to the nearest part.
    pub distance: f32,
    pub is_behind_origin: bool,
}

impl Gaze {
    pub fn new(view: View, origin: Vec3A) -> Self {
        Self { view, origin, looks_behind_origin: false, aim: None }
    }

    /// Aimed through a place on the screen, or with None along the forward axis.
    pub fn through(self, place: Option<Vec2>) -> Self {
        let aim = place.map(|place| self.view.lateral_at(place)).map(|lateral| {
            if self.view.lens.is_orthographic() {
                return Aim { shift: lateral.extend(0.0).into(), turn: Mat3A::IDENTITY };
            }
            let across = Vec3::new(lateral.y, -lateral.x, 0.0).normalize_or(Vec3::X);
            let turn = Quat::from_axis_angle(across, lateral.length().atan());
            Aim { shift: Vec3A::ZERO, turn: Mat3A::from_quat(turn) }
        });
        Self { aim, ..self }
    }

    /// Where the aim starts, and its direction.
    pub fn ray(&self) -> (Vec3A, Vec3A) {
        let Some(Aim { shift, turn }) = self.aim else { return (self.view.eye, self.view.forward()) };
        let to_world = self.view.axes().transpose();
        (self.view.eye + to_world * shift, to_world * turn.row(2))
    }

    pub fn measure(&self, bounds: &OrientedBox) -> Measure {
        let (corners, forward, (from, direction)) = (bounds.corners(), self.view.forward(), self.ray());
        let is_on_axis = bounds.ray_entry(from, direction).is_some();
        let rear = if self.looks_behind_origin { self.view.eye } else { self.origin };
        Measure {
            angle: if is_on_axis { 0.0 } else { self.least_angle(&corners) },
            centre_angle: off_axis(self.bearing(bounds.centre())),
            distance: bounds.nearest_to(self.origin).distance(self.origin),
            is_behind_origin: corners.iter().all(|&corner| (corner - rear).dot(forward) < 0.0),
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

    /// A vector whose angle from +Z is the point's angle from the aim.
    #[inline]
    pub(super) fn bearing(&self, point: Vec3A) -> Vec3A {
        let seen = self.view.to_view(point);
        let seen = self.aim.as_ref().map_or(seen, |aim| aim.turn * (seen - aim.shift));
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
