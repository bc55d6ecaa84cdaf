//! Where the supported versions of Godot differ.

use glam::Affine3A;

/// A major and a minor version.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Version(pub u8, pub u8);

/// What [`Version::drawn_pose`] asks of a node.
pub trait Spatial: Sized {
    fn is_interpolated(&self) -> bool;
    /// None for a node whose transform is its own alone.
    fn parent(&self) -> Option<Self>;
    fn local(&self) -> Affine3A;
    fn global(&self) -> Affine3A;
    fn global_interpolated(&mut self) -> Affine3A;
}

impl Version {
    /// Where a node is drawn while physics interpolation is on.
    ///
    /// 4.4 draws one that opts out where it is. Later versions let an interpolated parent carry it.
    /// They work those poses out before `_process`, and the node may have moved since, so only the
    /// part that it inherits is taken from there.
    pub fn drawn_pose(self, mut node: impl Spatial) -> Affine3A {
        let mut local = Affine3A::IDENTITY;
        while !node.is_interpolated() {
            match node.parent().filter(|_| self >= Self(4, 5)) {
                Some(parent) => {
                    local = node.local() * local;
                    node = parent;
                }
                None => return node.global() * local,
            }
        }
        node.global_interpolated() * local
    }

    /// How much to enlarge a font so that one glyph pixel is one screen pixel.
    ///
    /// 4.4 has enlarged every font by `oversampling` already. Later versions do that only in `_draw`.
    pub fn font_scale(self, pixel_scale: f32, oversampling: impl FnOnce() -> f32) -> f32 {
        if self >= Self(4, 5) {
            return pixel_scale;
        }
        pixel_scale / Some(oversampling()).filter(|&factor| factor > 0.0).unwrap_or(1.0)
    }
}
