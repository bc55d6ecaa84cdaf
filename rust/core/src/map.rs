//! The box of the world that an IndicatorMap3D has a picture of.

use glam::{Affine2, Affine3A, Mat3A, UVec2, Vec3A, Vec3Swizzles};

use crate::geometry::{Aabb, Level, OrientedBox};

/// Larger pictures are beyond many graphics cards, and take gigabytes to bake.
pub const RESOLUTIONS: std::ops::RangeInclusive<i32> = 2..=8192;
/// In metres.
const SIDES: std::ops::RangeInclusive<f32> = 0.01..=100_000.0;

/// It stays level, and its size is in metres, however its node is tilted or scaled.
#[derive(Clone, Copy, Debug)]
pub struct MapArea(pub OrientedBox);

impl MapArea {
    pub fn new(pose: &Affine3A, size: Vec3A) -> Self {
        let east = pose.x_axis.with_y(0.0).normalize_or(Vec3A::X);
        let frame = Affine3A {
            matrix3: Mat3A::from_cols(east, Vec3A::Y, east.cross(Vec3A::Y)),
            translation: pose.translation,
        };
        Self(OrientedBox { frame, local: Aabb { centre: Vec3A::ZERO, half: size * 0.5 } })
    }

    pub fn size(&self) -> Vec3A {
        self.0.local.half * 2.0
    }

    /// How far a point is over its top, which is 0 inside it. None beside it or under it.
    pub fn height_over(&self, point: Vec3A) -> Option<f32> {
        let (own, half) =
            (self.0.frame.matrix3.transpose() * (point - self.0.frame.translation), self.0.local.half);
        (own.xz().abs().cmple(half.xz()).all() && own.y >= -half.y).then(|| (own.y - half.y).max(0.0))
    }

    /// From its picture's unit square to the ground.
    pub fn covered(&self, level: &Level) -> Affine2 {
        let Affine3A { matrix3, translation } = self.0.frame;
        let (across, down) = (matrix3.x_axis * self.size().x, matrix3.z_axis * self.size().z);
        let [across, down, corner] =
            [across, down, translation - (across + down) * 0.5].map(|way| level.to_level(way).xz());
        Affine2::from_cols(across, down, corner)
    }

    /// Of a camera that looks down from `height` above its top, with its own -Z at the top of the picture.
    pub fn camera_pose(&self, height: f32) -> Affine3A {
        let Affine3A { matrix3, translation } = self.0.frame;
        Affine3A {
            matrix3: Mat3A::from_cols(matrix3.x_axis, -matrix3.z_axis, Vec3A::Y),
            translation: translation + Vec3A::Y * (self.0.local.half.y + height),
        }
    }

    /// Whether its top cuts through a box of the world.
    pub fn cuts(&self, bounds: Aabb) -> bool {
        let whole = self.0.local.transformed(&self.0.frame);
        let is_near = (bounds.centre - whole.centre).xz().abs().cmple((bounds.half + whole.half).xz()).all();
        is_near && (bounds.centre.y - whole.max().y).abs() < bounds.half.y
    }
}

/// The size of the picture of a box, or why there can be none.
pub fn picture_size(size: Vec3A, resolution: i32) -> Result<UVec2, String> {
    if !RESOLUTIONS.contains(&resolution) {
        return Err(format!(
            "Resolution must be from {} to {}, and is {resolution}",
            RESOLUTIONS.start(),
            RESOLUTIONS.end()
        ));
    }
    if let Some(side) = size.to_array().into_iter().find(|side| !SIDES.contains(side)) {
        return Err(format!(
            "each side of Size must be from {} m to {} m, and one is {side}",
            SIDES.start(),
            SIDES.end()
        ));
    }
    let pixels = size.xz() / size.xz().max_element() * resolution as f32;
    if pixels.min_element() < 0.5 {
        return Err(format!(
            "Size is {} m by {} m, so at this Resolution its picture would be under a pixel wide",
            size.x, size.z
        ));
    }
    Ok(pixels.round().as_uvec2().max(UVec2::splat(2)))
}
