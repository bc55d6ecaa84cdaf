//! A game may scale anything to nothing, and in a debug build glam's own `inverse` then panics.

use glam::{Affine2, Affine3A, Mat2};

pub trait InverseOrNan {
    fn inverse_or_nan(&self) -> Self;
}

impl InverseOrNan for Affine3A {
    #[inline]
    fn inverse_or_nan(&self) -> Self {
        let Some(matrix3) = self.matrix3.try_inverse() else { return Self::NAN };
        Self { matrix3, translation: -(matrix3 * self.translation) }
    }
}

impl InverseOrNan for Affine2 {
    #[inline]
    fn inverse_or_nan(&self) -> Self {
        let matrix2 = self.matrix2.inverse_or_nan();
        Self { matrix2, translation: -(matrix2 * self.translation) }
    }
}

impl InverseOrNan for Mat2 {
    #[inline]
    fn inverse_or_nan(&self) -> Self {
        self.try_inverse().unwrap_or(Self::NAN)
    }
}
