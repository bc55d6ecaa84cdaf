//! Where on a body the pivot belongs.

use glam::Vec3A;

use crate::geometry::Volume;

/// The default of 1.5 m is this share of a figure 1.8 m tall.
const HEAD: f32 = 5.0 / 6.0;
/// A body that is not this many times as tall as it is broad has no head, as a car or a ball has none.
const UPRIGHT: f32 = 1.2;

/// How far above `origin` the head of a body with these shapes is, or else its top. None if it has no shapes.
pub fn pivot_height_for(shapes: &[Volume], origin: Vec3A, up: Vec3A) -> Option<f32> {
    let reach =
        |way: Vec3A| shapes.iter().map(|shape| (shape.farthest(way) - origin).dot(way)).reduce(f32::max);
    let size = |way: Vec3A| Some(reach(way)? + reach(-way)?);
    let (across, along) = up.any_orthonormal_pair();
    let (top, height, breadth) = (reach(up)?, size(up)?, size(across)?.max(size(along)?));
    Some(if height >= breadth * UPRIGHT { top - height * (1.0 - HEAD) } else { top })
        .filter(|height| height.is_finite())
}

#[cfg(test)]
mod tests {
    use glam::{Affine3A, Quat, Vec3};

    use super::*;
    use crate::geometry::{Aabb, Form};

    fn capsule(height: f32, radius: f32, pose: Affine3A) -> Volume {
        Volume { form: Form::Capsule { half_length: height * 0.5 - radius, radius }, pose }
    }

    fn assert_height(shapes: &[Volume], origin: Vec3A, up: Vec3A, expected: f32) {
        let height = pivot_height_for(shapes, origin, up).unwrap();
        assert!((height - expected).abs() < 1e-3, "{height} is not {expected}");
    }

    #[test]
    fn a_figure_has_it_at_the_head_wherever_its_origin_is() {
        let standing = capsule(1.8, 0.3, Affine3A::from_translation(Vec3::new(7.0, 10.9, 0.0)));
        assert_height(&[standing], Vec3A::new(7.0, 10.0, 0.0), Vec3A::Y, 1.5);
        assert_height(&[capsule(2.0, 0.5, Affine3A::IDENTITY)], Vec3A::ZERO, Vec3A::Y, 2.0 / 3.0);
        let on_a_wall = Affine3A::from_quat(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
        assert_height(&[capsule(2.0, 0.5, on_a_wall)], Vec3A::ZERO, Vec3A::NEG_X, 2.0 / 3.0);
    }

    #[test]
    fn a_car_has_it_on_the_roof_and_a_body_with_no_shape_has_none() {
        let form = Form::Box(Aabb { centre: Vec3A::ZERO, half: Vec3A::new(0.9, 0.7, 2.0) });
        assert_height(&[Volume { form, pose: Affine3A::IDENTITY }], Vec3A::ZERO, Vec3A::Y, 0.7);
        assert_eq!(pivot_height_for(&[], Vec3A::ZERO, Vec3A::Y), None);
    }
}
