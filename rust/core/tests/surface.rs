mod common;

use common::{point, seeded};
use glam::{Vec3, Vec3A};
use proptest::prelude::*;
use sightline_core::geometry::{Aabb, Surface};

fn corners(aabb: Aabb) -> Vec<Vec3> {
    let corner = |index: u32| aabb.point_at(Vec3A::from([1, 2, 4].map(|bit| (index & bit).min(1) as f32)));
    (0..8).map(|index| corner(index).into()).collect()
}

/// A ring of radius 1 and height 0.2 round the Y axis, with no caps.
fn hoop() -> Surface {
    let at = |step: u32, y: f32| {
        let (sin, cos) = (step as f32 * std::f32::consts::TAU / 200.0).sin_cos();
        Vec3::new(cos, y, sin)
    };
    let quad = |step| {
        [
            [at(step, 0.0), at(step + 1, 0.0), at(step, 0.2)],
            [at(step + 1, 0.0), at(step + 1, 0.2), at(step, 0.2)],
        ]
    };
    Surface::new((0..200).flat_map(quad)).unwrap()
}

#[test]
fn a_hoops_landmarks_are_on_it_and_all_round_it_and_its_hole_is_open() {
    let hoop = hoop();
    assert!(hoop.landmarks().iter().all(|point| (point.with_y(0.0).length() - 1.0).abs() < 1e-3));
    for way in [Vec3A::X, -Vec3A::X, Vec3A::Z, -Vec3A::Z] {
        assert!(hoop.landmarks().iter().any(|point| point.dot(way) > 0.99));
    }
    assert_eq!(hoop.ray_entry(Vec3A::Y * 5.0, -Vec3A::Y), None);
    assert!((hoop.ray_entry(Vec3A::new(0.0, 0.1, 3.0), -Vec3A::Z).unwrap() - 2.0).abs() < 1e-3);
}

#[test]
fn nothing_usable_is_no_surface() {
    assert!(Surface::new([[Vec3::NAN; 3]]).is_none() && Surface::of_hull(&[]).is_none());
    assert_eq!(Surface::new([[Vec3::ONE; 3]]).unwrap().landmarks(), [Vec3A::ONE]);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_hull_of_a_box_is_the_box(centre in point(2.0), half in point(2.0), aim in point(2.0), from in point(1.0)) {
        let aabb = Aabb { centre, half: half.abs() + 0.3 };
        let (hull, from) = (Surface::of_hull(&corners(aabb)).unwrap(), from.normalize() * 10.0);
        match (hull.ray_entry(from, aim - from), aabb.ray_entry(from, aim - from)) {
            (Some(met), Some(expected)) => prop_assert!((met - expected).abs() < 1e-3),
            (met, expected) => prop_assert_eq!(met, expected),
        }
        for &landmark in hull.landmarks() {
            prop_assert!(((landmark - centre).abs() - aabb.half).max_element().abs() < 1e-3);
        }
    }
}
