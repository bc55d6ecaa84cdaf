mod common;

use std::cell::Cell;

use common::*;
use glam::{Affine3A, Vec2, Vec3A};
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::focus::{Candidate, Config, Gaze, Ranking, order_toward};
use sightline_core::geometry::{Aabb, LensKind, OrientedBox, Solid};

fn gaze() -> Gaze {
    Gaze::new(view(Affine3A::IDENTITY, square_lens()), Vec3A::ZERO)
}

/// The whole pick, as the picker runs it.
fn rank(boxes: &[(OrientedBox, f64)], config: &Config) -> Ranking<usize> {
    let (gaze, scope) = (gaze(), config.focus_scope());
    let sifted = boxes
        .iter()
        .enumerate()
        .filter(|(_, (bounds, _))| gaze.sieve(scope).passes(bounds.centre(), bounds.local.half.length()));
    let measured = sifted.map(|(item, (bounds, priority))| Candidate {
        item,
        priority: *priority,
        measure: gaze.measure(bounds),
    });
    Ranking::new(measured.filter(|candidate| scope.holds(&candidate.measure)).collect(), config, scope.reach)
}

fn at_angle(degrees: f32) -> (OrientedBox, f64) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (OrientedBox::point(Vec3A::new(sin, 0.0, -cos) * 2.0), 0.0)
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_measure_matches_a_search_of_the_surface(bounds in oriented_box(8.0)) {
        prop_assume!(bounds.centre().length() > 4.0);
        let least = |of: fn(Vec3A) -> f32| surface_points(&bounds, 40).map(of).fold(f32::MAX, f32::min);
        let (angle, distance) = (least(|point| point.angle_between(Vec3A::NEG_Z)), least(Vec3A::length));
        let measure = gaze().measure(&bounds);
        prop_assert!((angle - 0.03..angle + 1e-3).contains(&measure.angle), "{} against {angle}", measure.angle);
        prop_assert!((distance - 0.03..distance + 1e-3).contains(&measure.distance));
    }

    #[test]
    fn the_pick_matches_brute_force(
        points in vec((point(4.0), 0..2i32, any::<bool>()), 0..200),
        distance_weight in 0f32..1.0,
        max_angle in 0.2f32..1.5,
    ) {
        let config = Config { distance_weight, max_angle, ..Config::default() };
        let score = |point: Vec3A| {
            (1.0 - distance_weight) * point.angle_between(Vec3A::NEG_Z) / max_angle + distance_weight * point.length() / 4.0
        };
        let expected = points
            .iter()
            .filter(|(point, _, is_seen)| *is_seen && point.length() <= 4.0 && point.angle_between(Vec3A::NEG_Z) <= max_angle)
            .min_by(|a, b| b.1.cmp(&a.1).then(score(a.0).total_cmp(&score(b.0))));
        let boxes: Vec<_> = points.iter().map(|&(point, priority, _)| (OrientedBox::point(point), priority.into())).collect();
        let ranking = rank(&boxes, &config);
        let picked = ranking.choose(|_| false, |candidate| points[candidate.item].2);
        prop_assert_eq!(picked.map(|picked| &points[picked.item]), expected);
    }

    #[test]
    fn the_sieve_loses_nothing(boxes in vec(oriented_box(6.0), 50), max_angle in 0f32..3.0) {
        let config = Config { max_angle, ..Config::default() };
        let held = boxes.iter().filter(|bounds| config.focus_scope().holds(&gaze().measure(bounds))).count();
        let boxes: Vec<_> = boxes.into_iter().map(|bounds| (bounds, 0.0)).collect();
        prop_assert_eq!(rank(&boxes, &config).candidates.len(), held);
    }
}

#[test]
fn a_rival_must_be_better_by_the_margin() {
    let pick = |rival: f32| {
        let ranking = rank(&[at_angle(5.0), at_angle(rival)], &Config::default());
        ranking.choose(|&item| item == 0, |_| true).map(|picked| picked.item)
    };
    assert_eq!([pick(-4.1), pick(-3.9)], [Some(0), Some(1)]);
}

#[test]
fn a_hidden_focus_gives_way_to_a_near_rival() {
    let ranking = rank(&[at_angle(5.0), at_angle(-4.5), at_angle(9.0)], &Config::default());
    assert_eq!(ranking.choose(|&item| item == 0, |candidate| candidate.item != 0).unwrap().item, 1);
}

#[test]
fn sight_is_tested_best_first_and_no_further() {
    let ranking = rank(&[20.0, 3.0, 10.0, 15.0].map(at_angle), &Config::default());
    let asked = Cell::new(0);
    let picked = ranking.choose(|_| false, |candidate| (asked.set(asked.get() + 1), candidate.item != 1).1);
    assert_eq!((picked.unwrap().item, asked.get()), (2, 2));
}

#[test]
fn cycling_goes_to_the_next_that_way() {
    let places = [(-1.0, 0.0, "left"), (3.0, 0.0, "far"), (1.0, 0.2, "near"), (0.1, 2.0, "below")];
    let toward =
        |direction| order_toward(Vec2::ZERO, direction, places.map(|(x, y, name)| (Vec2::new(x, y), name)));
    assert_eq!(toward(Vec2::X), ["near", "far"]);
    assert_eq!(toward(Vec2::Y), ["below"]);
    assert!(toward(Vec2::NEG_Y).is_empty() && toward(Vec2::ZERO).is_empty());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_aim_goes_through_its_pixel(x in 0f32..1.0, y in 0f32..1.0, is_flat: bool, pose in pose(20.0)) {
        let lens = if is_flat { lens(LensKind::Orthographic { size: 10.0 }) } else { square_lens() };
        let gaze = Gaze::new(view(pose, lens), pose.translation).through(Some(Vec2::new(x, y) * SIZE));
        // At a depth of 5 m, both pictures are 10 m high.
        let across = Vec2::new(x - 0.5, 0.5 - y) * SIZE / 72.0;
        let point = pose.transform_point3a(across.extend(-5.0).into());
        let (from, way) = gaze.ray();
        prop_assert!((point - from).reject_from(way).length() < 1e-3);
        prop_assert!(gaze.measure(&OrientedBox::point(point)).centre_angle < 2e-3);
    }

    #[test]
    fn a_point_on_a_body_shows_from_its_own_side_and_one_inside_from_any(turn in 0f32..std::f32::consts::TAU) {
        let pose = Affine3A::from_translation([0.0, 0.0, -10.0].into()) * Affine3A::from_rotation_y(turn);
        let body = [Solid { pose, aabb: Aabb { centre: Vec3A::ZERO, half: Vec3A::ONE }, surface: None }];
        let on_face = pose.transform_point3a(Vec3A::Z);
        let facing = pose.transform_vector3a(Vec3A::Z).dot(-on_face.normalize());
        prop_assume!(facing.abs() > 0.05);
        prop_assert_eq!(gaze().sees_on_body(on_face, &body), facing > 0.0);
        prop_assert!(gaze().sees_on_body(pose.transform_point3a(Vec3A::Z * 0.8), &body));
    }
}
