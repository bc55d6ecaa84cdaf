mod common;

use common::*;
use glam::{Affine2, Affine3A, Mat4, Vec2, Vec3, Vec3A, Vec3Swizzles};
use proptest::prelude::*;
use sightline_core::geometry::{Aabb, LensKind, OrientedBox, RayHit, Rect, View};

/// glam's own matrices are the reference.
fn reference(projection: Mat4, pose: Affine3A, point: Vec3A) -> Vec2 {
    let device = (projection * Mat4::from(pose.inverse())).project_point3(point.into());
    (device.xy() * Vec2::new(0.5, -0.5) + 0.5) * SIZE
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn perspective_matches_the_matrix(pose in pose(50.0), seen in point(10.0), fov in 0.3f32..2.5) {
        let point = pose.transform_point3a(seen.with_z(-5.0 - seen.z.abs()));
        let projected = view(pose, lens(LensKind::Perspective { fov })).project(point);
        let expected = reference(Mat4::perspective_rh_gl(fov, SIZE.x / SIZE.y, 0.05, 100.0), pose, point);
        prop_assert!(!projected.is_behind && projected.point.distance(expected) < 0.1);
    }

    #[test]
    fn orthographic_matches_the_matrix(pose in pose(50.0), seen in point(10.0), size in 2f32..40.0) {
        let point = pose.transform_point3a(seen.with_z(-1.0 - seen.z.abs()));
        let half = SIZE / SIZE.y * size * 0.5;
        let expected = reference(Mat4::orthographic_rh_gl(-half.x, half.x, -half.y, half.y, 0.05, 100.0), pose, point);
        let projected = view(pose, lens(LensKind::Orthographic { size })).project(point);
        prop_assert!(projected.point.distance(expected) < 0.1);
    }

    #[test]
    fn a_point_behind_is_toward_its_own_side(pose in pose(50.0), seen in point(10.0)) {
        prop_assume!(seen.xy().length() > 0.1);
        let projected = view(pose, square_lens()).project(pose.transform_point3a(seen.with_z(seen.z.abs() + 0.01)));
        prop_assert!(projected.is_behind);
        prop_assert!(projected.point.angle_to(Vec2::new(seen.x, -seen.y)).abs() < 1e-3);
    }

    #[test]
    fn a_screen_box_is_the_least_around_what_is_beyond_the_near_plane(bounds in oriented_box(2.0)) {
        let view = view(Affine3A::IDENTITY, sightline_core::geometry::Lens { near: 1.0, ..square_lens() });
        let visible = surface_points(&bounds, 60).filter(|point| point.z <= -1.0);
        let sampled = Rect::around(visible.map(|point| SIZE * 0.5 + Vec2::new(point.x, -point.y) * 360.0 / -point.z));
        if let Some(sampled) = sampled {
            let rect = view.screen_box(&bounds).unwrap();
            prop_assert!(rect.grown(0.1).contains(sampled.min) && rect.grown(0.1).contains(sampled.max));
            // A sliver beyond the plane may fall between the samples.
            if bounds.centre().z < -1.0 {
                prop_assert!(sampled.grown(80.0).contains(rect.min) && sampled.grown(80.0).contains(rect.max));
            }
        } else if bounds.corners().iter().all(|corner| corner.z > -1.0) {
            prop_assert_eq!(view.screen_box(&bounds), None);
        }
    }

    #[test]
    fn a_transformed_box_is_the_least_around_its_corners(bounds in oriented_box(20.0)) {
        let (aabb, expected) = (bounds.local.transformed(&bounds.frame), Aabb::around(bounds.corners()).unwrap());
        prop_assert!(aabb.min().abs_diff_eq(expected.min(), 1e-3) && aabb.max().abs_diff_eq(expected.max(), 1e-3));
    }
}

#[test]
fn precision_holds_ten_kilometres_out() {
    let eye = Vec3::new(10_000.0, 0.0, -10_000.0);
    let projected = view(Affine3A::from_translation(eye), square_lens())
        .project(Vec3A::from(eye) + Vec3A::new(2.0, 1.0, -10.0));
    assert!(projected.point.distance(Vec2::new(712.0, 324.0)) < 0.01);
}

#[test]
fn a_degenerate_camera_has_no_view() {
    let picture = Affine2::from_scale(SIZE);
    assert!(View::new(&Affine3A::NAN, square_lens(), picture).is_none());
    assert!(View::new(&Affine3A::IDENTITY, square_lens(), Affine2::from_scale(Vec2::ZERO)).is_none());
    assert!(View::new(&Affine3A::IDENTITY, lens(LensKind::Orthographic { size: 0.0 }), picture).is_none());
}

#[test]
fn a_node_scaled_to_nothing_still_has_a_box() {
    let collapsed = Affine3A::from_scale_rotation_translation(Vec3::ZERO, glam::Quat::IDENTITY, Vec3::X);
    let mut enclosure = OrientedBox::enclosure(&collapsed);
    enclosure.add(Aabb::between(Vec3A::ZERO, Vec3A::ONE), &collapsed);
    assert_eq!(enclosure.finish().corners(), [Vec3A::X; 8]);
}

#[test]
fn a_floor_does_not_hide_what_lies_on_it_but_hides_the_storey_below() {
    let floor = RayHit { position: Vec3A::new(0.0, 0.0, 0.2), normal: Vec3A::Y };
    assert!(!floor.hides(Vec3A::new(0.0, -0.02, 0.0)));
    assert!(floor.hides(Vec3A::new(0.0, -0.5, 0.0)));
    assert!(RayHit { normal: Vec3A::Z, ..floor }.hides(Vec3A::ZERO));
}
