use glam::{Affine2, Affine3A, Mat2, Mat3A, Vec2, Vec3A, Vec3Swizzles};

use super::inverse::InverseOrNan;
use super::{Lens, OrientedBox, Rect, rotation_of};

/// Nearer than this to the camera's plane, dividing by depth means nothing.
pub(crate) const LEAST_DEPTH: f32 = 1e-5;
/// A point this close to the backward axis, as a share of its depth, is exactly behind.
pub(crate) const DEAD_BEHIND: f32 = 1e-4;

/// Where a point of the world falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projected {
    /// Ahead, the screen position. Behind, a direction toward the side of the screen that it is on.
    pub point: Vec2,
    /// Whether it is on or behind the camera's plane.
    pub is_behind: bool,
}

/// One frame's view-projection, from the world straight to screen coordinates.
///
/// The eye is kept out of the matrix and subtracted first, which holds the precision far from the
/// world's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub eye: Vec3A,
    pub lens: Lens,
    /// Gives right, up and depth.
    to_view: Mat3A,
    lateral_to_screen: Mat2,
    axis_on_screen: Vec2,
}

impl View {
    /// `picture` maps the picture (0 to 1, from its top left) to screen coordinates.
    /// There is no view if anything is degenerate.
    pub fn new(pose: &Affine3A, lens: Lens, picture: Affine2) -> Option<Self> {
        let window = lens.window();
        let per_metre = Vec2::new(1.0, -1.0) / window.size();
        let depth_scale = if lens.is_orthographic() { 1.0 } else { lens.near };
        let axes = rotation_of(pose);
        let view = Self {
            eye: pose.translation,
            lens,
            to_view: Mat3A::from_cols(axes.x_axis, axes.y_axis, -axes.z_axis).transpose(),
            lateral_to_screen: picture.matrix2 * Mat2::from_diagonal(per_metre * depth_scale),
            axis_on_screen: picture.transform_point2(0.5 - window.centre() * per_metre),
        };
        let usable = pose.is_finite()
            && view.lateral_to_screen.determinant().is_normal()
            && view.axis_on_screen.is_finite();
        usable.then_some(view)
    }

    pub fn forward(&self) -> Vec3A {
        self.to_view.row(2)
    }

    /// Its rows are right, up and depth.
    pub(crate) fn axes(&self) -> Mat3A {
        self.to_view
    }

    pub(crate) fn lateral_to_screen(&self) -> Mat2 {
        self.lateral_to_screen
    }

    pub fn axis_on_screen(&self) -> Vec2 {
        self.axis_on_screen
    }

    /// Units of the screen to one metre, at a depth of one metre.
    pub fn focal_length(&self) -> f32 {
        self.lateral_to_screen.determinant().abs().sqrt()
    }

    /// Right, up and depth from the eye.
    #[inline]
    pub fn to_view(&self, point: Vec3A) -> Vec3A {
        self.to_view * (point - self.eye)
    }

    /// False only if all of a sphere is well outside a screen of that `size`: by a quarter of it, or behind the camera.
    pub fn might_show(&self, centre: Vec3A, radius: f32, size: Vec2) -> bool {
        let seen = self.to_view(centre);
        if seen.z <= radius * 2.0 {
            return seen.z > -radius && seen.xy().length() < radius * 3.0 + seen.z.max(0.0) * 8.0
                || self.lens.is_orthographic();
        }
        let depth = if self.lens.is_orthographic() { 1.0 } else { seen.z - radius };
        let reach = size * 0.75 + radius * 2.0 * self.focal_length() / depth;
        (self.project(centre).point - size * 0.5).abs().cmple(reach).all()
    }

    /// What "nearer" compares. In perspective it does not change as the camera turns.
    #[inline]
    pub fn remoteness(&self, point: Vec3A) -> f32 {
        if self.lens.is_orthographic() { self.to_view(point).z.abs() } else { point.distance(self.eye) }
    }

    /// Where the ray that shows `point` starts.
    pub fn ray_origin(&self, point: Vec3A) -> Vec3A {
        if self.lens.is_orthographic() { point - self.forward() * self.to_view(point).z } else { self.eye }
    }

    /// Right and up from the forward axis, at a depth of one metre, of what shows at a place on the screen.
    pub fn lateral_at(&self, place: Vec2) -> Vec2 {
        self.lateral_to_screen.inverse_or_nan() * (place - self.axis_on_screen)
    }

    /// Ahead and behind share one formula, since in a crowd a branch between them is a coin toss.
    #[inline]
    pub fn project(&self, point: Vec3A) -> Projected {
        let seen = self.to_view(point);
        if seen.xy().abs().max_element() <= LEAST_DEPTH - seen.z * DEAD_BEHIND && seen.z <= LEAST_DEPTH {
            return Projected { point: Vec2::Y, is_behind: true };
        }
        let is_ahead = Vec3A::splat(seen.z).cmpgt(Vec3A::splat(LEAST_DEPTH));
        // Behind, this is the direction in which the projection runs off as depth falls to zero.
        let depth = if self.lens.is_orthographic() { 1.0 } else { seen.z };
        let lateral = (self.lateral_to_screen * seen.xy()).extend(0.0).to_vec3a();
        let ahead = self.axis_on_screen.extend(0.0).to_vec3a() + lateral / depth;
        Projected { point: Vec3A::select(is_ahead, ahead, lateral).xy(), is_behind: !is_ahead.any() }
    }

    /// The rectangle around the part of a box that is beyond the near plane.
    pub fn screen_box(&self, bounds: &OrientedBox) -> Option<Rect> {
        let near = self.lens.near.max(LEAST_DEPTH);
        let corners = bounds.corners().map(|corner| self.to_view(corner));
        let cuts = OrientedBox::EDGES.iter().filter_map(|&(a, b)| {
            let (a, b) = (corners[a], corners[b]);
            ((a.z < near) != (b.z < near)).then(|| a.lerp(b, (near - a.z) / (b.z - a.z)).with_z(near))
        });
        let visible = corners.iter().copied().filter(|corner| corner.z >= near).chain(cuts);
        Rect::around(visible.map(|seen| self.to_screen(seen))).filter(|rect| rect.size().is_finite())
    }

    #[inline]
    fn to_screen(self, seen: Vec3A) -> Vec2 {
        let shrink = if self.lens.is_orthographic() { 1.0 } else { seen.z.recip() };
        self.axis_on_screen + self.lateral_to_screen * seen.xy() * shrink
    }
}
