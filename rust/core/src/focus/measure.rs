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
    /// Set if things are picked by nearness, and the aim does not count.
    pub nearness: Option<Nearness>,
    /// None: along the forward axis.
    aim: Option<AimAxes>,
}

#[derive(Clone, Copy, Debug)]
pub struct Nearness {
    pub up: Vec3A,
    /// The way that the player last walked, or zero.
    pub heading: Vec3A,
}

impl Nearness {
    /// Level distance, so that a coin at the player's feet is as near as a lamp at their head. What is behind them
    /// counts as twice as far. A stride is added to both, or the heading would not tell apart two things at arm's length.
    fn effort(&self, bounds: &OrientedBox, origin: Vec3A) -> f32 {
        const STRIDE: f32 = 0.5;
        let level = |point: Vec3A| (point - origin).reject_from_normalized(self.up);
        let to_nearest = level(bounds.nearest_to(origin));
        let way = to_nearest.try_normalize().unwrap_or_else(|| level(bounds.centre()).normalize_or_zero());
        (to_nearest.length() + STRIDE) * (1.5 - 0.5 * way.dot(self.heading))
    }
}

/// Takes the view's axes to those in which the aim is the forward axis.
#[derive(Clone, Copy, Debug)]
struct AimAxes {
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
    /// If the aim meets its surface: how many other candidates it meets first.
    pub hit_order: Option<usize>,
    /// When picking by nearness, how hard it is to get to. The least wins.
    pub effort: Option<f32>,
}

impl Gaze {
    pub fn new(view: View, origin: Vec3A) -> Self {
        Self { view, origin, looks_behind_origin: false, nearness: None, aim: None }
    }

    /// Aimed through a place on the screen, or with None along the forward axis.
    pub fn through(self, place: Option<Vec2>) -> Self {
        let aim = place.map(|place| self.view.lateral_at(place)).map(|lateral| {
            if self.view.lens.is_orthographic() {
                return AimAxes { shift: lateral.extend(0.0).into(), turn: Mat3A::IDENTITY };
            }
            let across = Vec3::new(lateral.y, -lateral.x, 0.0).normalize_or(Vec3::X);
            let turn = Quat::from_axis_angle(across, lateral.length().atan());
            AimAxes { shift: Vec3A::ZERO, turn: Mat3A::from_quat(turn) }
        });
        Self { aim, ..self }
    }

    /// Where the aim starts, and its direction.
    pub fn ray(&self) -> (Vec3A, Vec3A) {
        let Some(AimAxes { shift, turn }) = self.aim else { return (self.view.eye, self.view.forward()) };
        let to_world = self.view.axes().transpose();
        (self.view.eye + to_world * shift, to_world * turn.row(2))
    }

    pub fn measure(&self, bounds: &OrientedBox) -> Measure {
        let distance = bounds.nearest_to(self.origin).distance(self.origin);
        if let Some(nearness) = self.nearness {
            return Measure {
                distance,
                effort: Some(nearness.effort(bounds, self.origin)),
                ..Measure::default()
            };
        }
        let (corners, forward, (from, direction)) = (bounds.corners(), self.view.forward(), self.ray());
        let is_on_axis = bounds.ray_entry(from, direction).is_some();
        let rear = if self.looks_behind_origin { self.view.eye } else { self.origin };
        Measure {
            angle: if is_on_axis { 0.0 } else { self.least_angle(&corners) },
            centre_angle: off_axis(self.bearing(bounds.centre())),
            distance,
            is_behind_origin: corners.iter().all(|&corner| (corner - rear).dot(forward) < 0.0),
            ..Measure::default()
        }
    }

    /// The same for an aim that is off by a small angle, to the right and upward.
    pub fn ray_off_by(&self, angles: Vec2) -> (Vec3A, Vec3A) {
        let ((from, direction), across) =
            (self.ray(), self.view.axes().transpose() * Vec3A::from(angles.extend(0.0)));
        if self.view.lens.is_orthographic() {
            (from + across * self.bearing(from).z, direction)
        } else {
            (from, (direction + across).normalize_or(direction))
        }
    }

    /// About how far the edge of some bounds is from their middle, as an angle, on their narrow side. The least
    /// extent is left out, since a note is not seen edge on.
    pub fn angular_radius(&self, bounds: &OrientedBox) -> f32 {
        let axes = bounds.frame.matrix3;
        let half =
            bounds.local.half * Vec3A::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        (half.element_sum() - half.min_element() - half.max_element())
            .atan2(self.bearing(bounds.centre()).length())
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
