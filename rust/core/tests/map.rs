//! A map's box and picture, and the outlines that are cut to a radar.

mod common;

use std::f32::consts::PI;

use common::{point, pose, seeded};
use glam::{UVec2, Vec2, Vec3A, Vec3Swizzles};
use proptest::prelude::*;
use sightline_core::geometry::{Level, Rect, clip_disc};
use sightline_core::map::{MapArea, picture_size};

fn area_of(outline: &[Vec2]) -> f32 {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(from, to)| from.perp_dot(*to) * 0.5).sum()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_texel_covers_the_ground_that_the_camera_saw_there(pose in pose(50.0), size in point(40.0), share in point(0.49)) {
        let area = MapArea::new(&pose, size.abs() + 1.0);
        let (size, camera) = (area.size(), area.camera_pose(0.0));
        let seen = camera.transform_point3a(Vec3A::new(share.x * size.x, -share.z * size.z, (share.y - 0.5) * size.y));
        prop_assert!(area.covered(&Level::default()).transform_point2(share.xz() + 0.5).distance(seen.xz()) < 1e-3);
        prop_assert_eq!(area.height_over(seen), Some(0.0));
        prop_assert!(area.height_over(seen + Vec3A::Y * size.y) > Some(0.0));
        prop_assert_eq!(area.height_over(seen - Vec3A::Y * size.y), None);
    }

    #[test]
    fn a_disc_is_cut_to_an_outline(way in -PI..PI, radius in prop_oneof![1.0f32..150.0, 150.0f32..1e4], rim in -120.0f32..120.0) {
        let (rect, centre) = (Rect::new(Vec2::splat(-100.0), Vec2::splat(200.0)), Vec2::from_angle(way) * (radius + rim).max(0.0));
        let samples = (0..10_000).map(|number| Vec2::new((number % 100) as f32, (number / 100) as f32) * 2.0 - 99.0);
        let covered = samples.filter(|sample| sample.distance(centre) < radius).count() as f32 * 4.0;
        let outline = clip_disc(centre, radius, &rect.corners());
        prop_assert!((area_of(&outline) - covered).abs() < 250.0, "{} and {covered}", area_of(&outline));
        prop_assert!(outline.iter().all(|&corner| rect.grown(0.01).contains(corner)));
    }
}

#[test]
fn a_picture_has_the_shape_of_its_box_or_is_refused() {
    assert_eq!(picture_size(Vec3A::new(50.0, 900.0, 100.0), 1024), Ok(UVec2::new(512, 1024)));
    assert_eq!(picture_size(Vec3A::new(64.0, 1.0, 1.0), 64), Ok(UVec2::new(64, 2)));
    assert!(
        picture_size(Vec3A::new(90_000.0, 4.0, 24.0), 1024)
            .is_err_and(|cause| cause.contains("under a pixel"))
    );
    for resolution in [0, 1, 8193] {
        assert!(picture_size(Vec3A::ONE, resolution).is_err_and(|cause| cause.contains("Resolution")));
    }
    for side in [0.0, -1.0, 1e9, f32::NAN] {
        assert!(picture_size(Vec3A::ONE.with_y(side), 64).is_err_and(|cause| cause.contains("Size")));
    }
}
