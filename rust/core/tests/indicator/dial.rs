//! The compass, the radar and the ring, against plain trigonometry.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine2, Affine3A, EulerRot, Quat, Vec2, Vec3, Vec3A};
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::draw::{Crop, Mesh};
use sightline_core::geometry::Rect;
use sightline_core::marker::Style;
use sightline_core::view::dial::{Compass, Dial, Face, Radar, RadarShape, Ring, Setup, Theme, ViewerPose};

use crate::Scene;
use crate::common::{point, seeded};

const SIZE: Vec2 = Vec2::new(300.0, 200.0);

fn scene_with(face: Face, style: Style) -> Scene {
    let mut scene = Scene::new(Style { views: 15, ..style });
    scene.layer.dials.insert(0, Dial::new(Setup { face, size: SIZE, icon_scale: 1.0 }));
    scene
}

/// Clockwise, from the way that `yaw` faces.
fn bearing(point: Vec3A, yaw: f32) -> f32 {
    (point.x.atan2(-point.z) + yaw + PI).rem_euclid(TAU) - PI
}

fn way(bearing: f32) -> Vec2 {
    Vec2::new(bearing.sin(), -bearing.cos())
}

prop_compose! {
    /// With its yaw. Straight up or down, a roll is a yaw.
    fn pose()(yaw in -PI..PI, tilt in prop_oneof![4 => (-1.45f32..1.45, -PI..PI), 1 => Just((-FRAC_PI_2, 0.0)), 1 => Just((FRAC_PI_2, 0.0))]) -> (Affine3A, f32) {
        (Affine3A::from_quat(Quat::from_euler(EulerRot::YXZ, yaw, tilt.0, tilt.1)), yaw)
    }
}

/// Whether each marker is shown, and where.
fn plot(face: Face, pose: Affine3A, points: &[Vec3A], clamp_to_screen: bool) -> Vec<(bool, Vec2)> {
    let mut scene = Scene { pose, ..scene_with(face, Style { clamp_to_screen, ..Style::default() }) };
    points.iter().for_each(|&point| _ = scene.add(point, 0));
    scene.run(1);
    let dial = &scene.layer.dials[&0];
    (0..points.len()).map(|index| (dial.is_shown(index), dial.position(index))).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_compass_is_linear_in_bearing((pose, yaw) in pose(), point in point(80.0), span in 0.3..TAU, clamps: bool) {
        let (is_shown, at) = plot(Face::Compass(Compass { span, north: 1.0 }), pose, &[point], clamps)[0];
        let share = bearing(point, yaw) / span;
        prop_assert_eq!(is_shown, clamps || share.abs() <= 0.5);
        // An icon is 24 px wide, and one that waits at an end has a small arrow too.
        let margin = if share.abs() > 0.5 { 21.48 } else { 12.0 };
        prop_assert!(!is_shown || (at.x - ((0.5 + share) * SIZE.x).clamp(margin, SIZE.x - margin)).abs() < 0.02, "{at}");
    }

    #[test]
    fn a_compasss_icons_keep_apart_in_order_and_within_it(shares in vec(prop_oneof![Just(0.1f32), -0.9f32..0.9], 1..5)) {
        let points = Vec::from_iter(shares.iter().map(|share| way(share * PI)).map(|way| Vec3A::new(way.x, 0.0, way.y) * 20.0));
        let plots = plot(Face::Compass(Compass { span: PI, north: 0.0 }), Affine3A::IDENTITY, &points, true);
        for (index, (is_shown, at)) in plots.iter().enumerate() {
            prop_assert!(*is_shown && (11.99..=SIZE.x - 11.99).contains(&at.x), "{at}");
            prop_assert!((at.x - (0.5 + shares[index].clamp(-0.5, 0.5)) * SIZE.x).abs() < 25.0 * shares.len() as f32);
            for (other, (_, beside)) in plots[..index].iter().enumerate() {
                prop_assert!((at.x - beside.x).abs() >= 24.0, "{at} and {beside}");
                prop_assert!((at.x - beside.x) * (shares[index] - shares[other]) >= 0.0);
            }
        }
    }

    #[test]
    fn a_radar_is_a_map(
        (pose, yaw) in pose(), points in vec(point(80.0), 1..10), north in -PI..PI, rotates: bool, is_round: bool, clamps: bool,
    ) {
        let radar = Radar { north, rotates, shape: if is_round { RadarShape::Circle } else { RadarShape::Rect }, ..Radar::default() };
        for ((is_shown, at), point) in plot(Face::Radar(radar), pose, &points, clamps).into_iter().zip(points) {
            let (way, away) = (way(bearing(point, if rotates { yaw } else { north })), point.x.hypot(point.z) * 2.0);
            let rim = if is_round { 100.0 } else { (SIZE * 0.5 / way.abs()).min_element() };
            prop_assert_eq!(is_shown, clamps || away <= rim);
            prop_assert!(at.distance(SIZE * 0.5 + way * away.min(rim)) < 0.02, "{at}");
        }
    }

    #[test]
    fn a_ring_has_ahead_at_the_top((pose, yaw) in pose(), points in vec(point(80.0), 1..10)) {
        for ((is_shown, at), point) in plot(Face::Ring(Ring::default()), pose, &points, false).into_iter().zip(points) {
            prop_assert!(is_shown && at.distance(SIZE * 0.5 + way(bearing(point, yaw)) * 120.0) < 0.02);
        }
    }

    #[test]
    fn a_maps_texel_is_under_a_marker_at_that_place((pose, _) in pose(), place in point(30.0), corner in point(60.0)) {
        let (radar, covered) = (Radar::default(), Rect::new(Vec2::new(corner.x, corner.z) - 60.0, Vec2::new(90.0, 140.0)));
        let viewer_pose = ViewerPose::of(&crate::frame_of(pose, crate::square_lens(), &[]), None);
        let mut mesh = Mesh::default();
        let to_ground = Affine2::from_scale_angle_translation(covered.size(), 0.0, covered.min);
        let to_uv = radar.map(SIZE, &viewer_pose, (to_ground, Crop::WHOLE), &Theme::default(), &mut mesh).unwrap();
        let at = plot(Face::Radar(radar), pose, &[place], false)[0].1;
        prop_assert!(covered.point_at(to_uv.transform_point2(at)).distance(Vec2::new(place.x, place.z)) < 0.01);
        for &corner in &mesh.points {
            prop_assert!(corner.distance(SIZE * 0.5) < 98.1 && Crop::WHOLE.rect.grown(1e-3).contains(to_uv.transform_point2(corner)));
        }
    }
}

#[test]
fn a_marker_that_is_overhead_or_nowhere_gives_no_nan() {
    let points = [Vec3A::Y, Vec3A::ZERO, Vec3A::NAN, Vec3A::splat(1e30)];
    for face in
        [Face::Compass(Compass::default()), Face::Radar(Radar::default()), Face::Ring(Ring::default())]
    {
        let plots = plot(face, Affine3A::IDENTITY, &points, true);
        assert_eq!(Vec::from_iter(plots.iter().map(|plot| plot.0)), [true, true, false, false]);
        assert!(
            plots.iter().all(|plot| plot.1.is_finite())
                && (plots[0].1.x.midpoint(plots[1].1.x) - 150.0).abs() < 1e-3
        );
    }
}

#[test]
fn a_removed_marker_stays_until_the_dial_has_faded_it_out_and_others_keep_their_state() {
    let mut scene = scene_with(Face::Radar(Radar::default()), Style::default());
    let keys: Vec<_> = (0..9).map(|x| scene.add(Vec3::new(x as f32, 0.0, 10.0), 0)).collect();
    scene.run(20);
    keys[..8].iter().for_each(|&key| scene.layer.remove(key));
    scene.run(5);
    assert_eq!(scene.layer.payloads.iter().flatten().count(), 9);
    scene.run(5);
    scene.add(Vec3::ZERO, 0);
    assert_eq!(scene.layer.payloads.len(), 2);
    assert_eq!(scene.layer.dials[&0].position(scene.index(keys[8])), Vec2::new(166.0, 120.0));
}

#[test]
fn the_caption_does_not_flicker_between_two_that_are_as_near_the_middle() {
    let mut scene = scene_with(Face::Compass(Compass::default()), Style::default());
    let keys = [-1.0, 1.0].map(|x| scene.add(Vec3::new(x, 0.0, -10.0), 0));
    for (yaw, named) in [(0.05, 0), (-0.005, 0), (0.005, 0), (-0.05, 1), (0.005, 1)] {
        scene.pose = Affine3A::from_rotation_y(yaw);
        scene.run(1);
        assert_eq!(
            scene.layer.dials[&0].caption(&scene.layer.markers).unwrap().index,
            scene.index(keys[named])
        );
    }
}
