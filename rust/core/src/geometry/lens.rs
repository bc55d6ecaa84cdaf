use glam::Vec2;

use super::Rect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LensKind {
    Perspective { fov: f32 },
    Orthographic { size: f32 },
    Frustum { size: f32, offset: Vec2 },
}

/// A camera's projection, as the renderer builds it.
///
/// `Camera3D.get_camera_projection()` will not do: it ignores `KEEP_WIDTH` in frustum mode, and
/// takes its aspect from a viewport's 2D size override and not from its pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub kind: LensKind,
    pub near: f32,
    /// Whether the field of view or size is across the picture, and not up it.
    pub keep_width: bool,
    /// Width over height, in rendered pixels.
    pub aspect: f32,
}

impl Lens {
    /// Only a perspective lens has one.
    pub fn with_fov(mut self, new_fov: f32) -> Self {
        if let LensKind::Perspective { fov } = &mut self.kind {
            *fov = new_fov;
        }
        self
    }

    /// The picture's rectangle on the near plane, in view space.
    pub fn window(&self) -> Rect {
        let (kept_half, centre) = match self.kind {
            LensKind::Perspective { fov } => (self.near * (fov * 0.5).tan(), Vec2::ZERO),
            LensKind::Orthographic { size } => (size * 0.5, Vec2::ZERO),
            LensKind::Frustum { size, offset } => (size * 0.5, offset),
        };
        let shape =
            if self.keep_width { Vec2::new(1.0, 1.0 / self.aspect) } else { Vec2::new(self.aspect, 1.0) };
        Rect { min: centre - shape * kept_half, max: centre + shape * kept_half }
    }

    /// The distance from the eye to the farthest corner of the near plane.
    pub fn near_plane_radius(&self) -> f32 {
        let window = self.window();
        window.min.abs().max(window.max.abs()).extend(self.near).length()
    }

    /// The tangents of half the picture's width and height. An orthographic one has them at `depth`.
    pub fn half_picture(&self, depth: f32) -> Vec2 {
        self.window().size() * 0.5 / if self.is_orthographic() { depth } else { self.near }
    }

    pub fn is_orthographic(&self) -> bool {
        matches!(self.kind, LensKind::Orthographic { .. })
    }
}
