use glam::{Affine3A, Vec3, Vec3A, Vec4};
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::draw::{DrawList, Picture};
use sightline_core::marker::{Marker, OverlapMode, Style};

use crate::common::{point, seeded};
use crate::{Scene, behind_pixel};

fn ring(scene: &mut Scene, count: usize) {
    for number in 0..count {
        let (sin, cos) = (number as f32 * 2.4).sin_cos();
        scene.add(Vec3::new(sin, sin * cos, cos) * (10.0 + (number % 97) as f32), 0);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn keys_outlast_any_adding_and_removing(steps in vec((0..4, any::<usize>()), 0..600)) {
        let mut scene = Scene::new(Style::default());
        let (mut alive, mut removed) = (Vec::new(), Vec::new());
        for (number, (action, choice)) in steps.into_iter().enumerate() {
            match action {
                0 | 1 => alive.push((scene.add(Vec3A::NEG_Z, number as i32), number as i32)),
                2 if !alive.is_empty() => {
                    let (key, _) = alive.remove(choice % alive.len());
                    scene.layer.remove(key);
                    removed.push(key);
                }
                _ => scene.run(choice % 12),
            }
        }
        prop_assert_eq!(scene.layer.markers.count(), alive.len());
        let indices: Vec<_> = alive.iter().map(|&(key, _)| scene.layer.markers.index_of_alive(key).unwrap()).collect();
        prop_assert!(indices.is_sorted());
        prop_assert!(indices.iter().zip(&alive).all(|(&index, &(_, tag))| scene.layer.markers.priority(index) == tag));
        prop_assert!(removed.iter().all(|&key| scene.layer.markers.index_of_alive(key).is_none()));
    }

    #[test]
    fn icons_are_drawn_farthest_first_and_ties_oldest_first(points in vec(point(3.0), 1..700)) {
        let mut scene = Scene::new(Style { clamp_to_screen: true, ..Style::default() });
        let points: Vec<_> = points.iter().map(|point| point.round()).collect();
        for (index, &point) in points.iter().enumerate() {
            scene.add(point, 0);
            scene.layer.markers.describe(index, &Marker { modulate: Vec4::splat(index as f32), ..Marker::default() });
        }
        scene.run(1);
        let mut expected: Vec<_> = (0..points.len()).collect();
        expected.sort_by(|&a, &b| points[b].length().total_cmp(&points[a].length()));
        prop_assert_eq!(scene.quads(Picture::Icon).iter().map(|quad| quad[8] as usize).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for overlap_mode in [OverlapMode::Allow, OverlapMode::Displace, OverlapMode::Hide, OverlapMode::Cluster] {
        let mut scene = Scene::new(Style { clamp_to_screen: true, overlap_mode, ..Style::default() });
        ring(&mut scene, 2000);
        let (mut list, mut quads) = (DrawList::default(), Vec::new());
        let mut turn_once = || {
            for step in 0..40 {
                scene.pose = Affine3A::from_rotation_y(step as f32 * std::f32::consts::TAU / 40.0);
                scene.run(1);
                scene.paint(Picture::Arrow, &mut list, &mut quads);
            }
        };
        assert!(allocation_counter::measure(&mut turn_once).count_total > 0);
        turn_once();
        assert_eq!(allocation_counter::measure(turn_once).count_total, 0, "{overlap_mode:?}");
    }
}

#[test]
fn adding_and_removing_without_updates_does_not_grow_the_store() {
    let mut scene = Scene::new(Style::default());
    ring(&mut scene, 100);
    for _ in 0..10_000 {
        let key = scene.add(Vec3A::ZERO, 0);
        scene.layer.remove(key);
    }
    assert!(scene.layer.markers.keys().len() < 140);
}

#[test]
fn occlusion_shares_its_budget_in_turn_and_tests_newcomers_first() {
    let mut scene = Scene::new(Style { occlusion_enabled: true, ..Style::default() });
    for _ in 0..40 {
        scene.add(behind_pixel(600.0, 300.0, 5.0), 0);
    }
    scene.add(Vec3A::Z, 0);
    scene.run(1);
    assert!(scene.placements().take(40).all(|placement| placement.occluded));
    let tick = |scene: &mut Scene| {
        let mut tested = Vec::new();
        for key in scene.layer.screen.due_for_sight(&scene.layer.markers, 8) {
            scene.layer.screen.record_sight(&scene.layer.markers, key, false);
            tested.extend(scene.layer.markers.index_of(key));
        }
        scene.run(1);
        tested
    };
    (0..7).for_each(|_| assert_eq!(tick(&mut scene).len(), 8));
    assert!(scene.placements().all(|placement| !placement.occluded));
    let mut round: Vec<_> = (0..5).flat_map(|_| tick(&mut scene)).collect();
    round.sort();
    assert_eq!(round, (0..40).collect::<Vec<_>>(), "each once, and none for the one behind the camera");
    scene.add(behind_pixel(600.0, 300.0, 5.0), 0);
    assert_eq!(tick(&mut scene)[0], 41);
}
