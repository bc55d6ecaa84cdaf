use glam::{Affine3A, Vec2, Vec3, Vec3A};
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::geometry::Rect;
use sightline_core::marker::{ClampShape, Groups, OverlapMode, Style};
use sightline_core::view::Event;

use crate::common::{point, seeded};
use crate::{Scene, behind_pixel};

fn managed(overlap_mode: OverlapMode) -> Style {
    Style { overlap_mode, icon_size: Vec2::new(60.0, 24.0), clamp_to_screen: true, ..Style::default() }
}

fn crowd() -> impl Strategy<Value = (Vec<(Vec3A, i32)>, OverlapMode, ClampShape)> {
    let mode = prop_oneof![Just(OverlapMode::Displace), Just(OverlapMode::Hide), Just(OverlapMode::Cluster)];
    (vec((point(20.0), 0..3), 1..400), mode, prop_oneof![Just(ClampShape::Rect), Just(ClampShape::Ellipse)])
}

fn settled(markers: &[(Vec3A, i32)], style: Style) -> Scene {
    let mut scene = Scene::new(style);
    scene.keep_out = vec![Rect::new(Vec2::new(1000.0, 20.0), Vec2::splat(200.0))];
    for &(point, priority) in markers {
        scene.add(point, priority);
    }
    // It comes to rest from a turn, so that spots have a history.
    for step in (0..10).rev() {
        scene.pose = Affine3A::from_rotation_y(step as f32 * 0.02);
        scene.run(1);
    }
    scene.run(60);
    scene
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn at_rest_nothing_overlaps((markers, mode, clamp_shape) in crowd()) {
        let scene = settled(&markers, Style { clamp_shape, ..managed(mode) });
        let rects = scene.shown_rects();
        for (index, rect) in rects.iter().enumerate() {
            for other in rects[..index].iter().chain(&scene.keep_out) {
                prop_assert!(rect.gap(*other) > 3.99, "{rect:?} and {other:?}");
            }
        }
    }

    #[test]
    fn a_trembling_camera_flips_nothing((markers, mode, clamp_shape) in crowd()) {
        let mut scene = settled(&markers, Style { clamp_shape, ..managed(mode) });
        let mut last: Vec<(Vec2, u32)> = Vec::new();
        for frame in 0..60 {
            scene.pose = Affine3A::from_rotation_y(if frame % 2 == 0 { 1e-4 } else { -1e-4 });
            scene.run(1);
            let shown = scene.placements().filter(|placement| placement.shown);
            let now: Vec<_> = shown.map(|placement| (placement.position, placement.merged)).collect();
            // A marker that was on the brink may settle once.
            if frame > 40 {
                prop_assert_eq!(&scene.layer.events, &[]);
                prop_assert!(now.iter().zip(&last).all(|(now, last)| now.0.distance(last.0) < 1.0 && now.1 == last.1));
            }
            last = now;
        }
    }

    #[test]
    fn a_marker_is_hidden_only_for_a_rival_that_outranks_it(markers in vec((point(20.0), 0..3), 1..400)) {
        let mut scene = Scene::new(managed(OverlapMode::Cluster));
        let keys: Vec<_> = markers.iter().map(|&(point, priority)| scene.add(point, priority)).collect();
        scene.run(1);
        let rect = |index: usize| scene.placement(keys[index]).rect;
        let rank = |index: usize| (-markers[index].1, markers[index].0.length());
        let (shown, hidden): (Vec<_>, Vec<_>) = (0..keys.len()).partition(|&index| scene.placement(keys[index]).shown);
        for &loser in &hidden {
            let (priority, distance) = rank(loser);
            prop_assert!(shown.iter().any(|&winner| rect(winner).gap(rect(loser)) < 5.0 && rank(winner) <= (priority, distance * 1.0001)));
        }
        prop_assert_eq!(shown.iter().map(|&index| scene.placement(keys[index]).merged as usize).sum::<usize>(), hidden.len());
    }

    #[test]
    fn displacement_is_bounded(markers in vec((point(20.0), Just(0)), 100..300)) {
        let (moved, plain) = (settled(&markers, managed(OverlapMode::Displace)), settled(&markers, managed(OverlapMode::Hide)));
        for (moved, plain) in moved.placements().zip(plain.placements()) {
            prop_assert!(!moved.shown || moved.position.distance(plain.position) < 96.5);
        }
        prop_assert!(moved.shown_rects().len() > plain.shown_rects().len());
    }
}

#[test]
fn the_one_already_placed_keeps_its_spot_from_a_nearer_newcomer() {
    let mut scene = Scene::new(managed(OverlapMode::Hide));
    let far = scene.add(behind_pixel(600.0, 300.0, 50.0), 0);
    scene.run(1);
    let near = scene.add(behind_pixel(610.0, 300.0, 5.0), 0);
    scene.run(5);
    assert!(scene.placement(far).shown && !scene.placement(near).shown);
    let important = scene.add(behind_pixel(605.0, 300.0, 90.0), 1);
    scene.run(1);
    assert_eq!(scene.layer.events, [(far, Event::Shown(false)), (important, Event::Shown(true))]);
}

#[test]
fn a_spot_is_kept_at_the_padding_and_taken_at_a_pixel_more() {
    let mut scene = Scene::new(managed(OverlapMode::Hide));
    scene.add(behind_pixel(600.0, 300.0, 5.0), 1);
    let other = scene.add(Vec3A::ZERO, 0);
    let shown = [4.5, 5.1, 4.1, 3.9, 4.9].map(|gap| {
        let point = behind_pixel(660.0 + gap, 300.0, 5.0);
        scene.layer.markers.locate(1, Vec3::ZERO, point);
        scene.run(1);
        scene.placement(other).shown
    });
    assert_eq!(shown, [false, true, true, false, false]);
}

#[test]
fn a_displaced_marker_glides_away_and_home() {
    let mut scene = Scene::new(managed(OverlapMode::Displace));
    let key = scene.add(behind_pixel(600.0, 300.0, 5.0), 0);
    scene.run(20);
    let rival = scene.add(behind_pixel(600.0, 302.0, 5.0), 1);
    scene.run(1);
    assert!((285.0..299.0).contains(&scene.placement(key).position.y));
    scene.run(30);
    assert!(scene.placement(key).position.abs_diff_eq(Vec2::new(600.0, 302.0 - 24.0 - 5.0), 0.1));
    scene.layer.remove(rival);
    scene.run(30);
    assert!(scene.placement(key).position.abs_diff_eq(Vec2::new(600.0, 300.0), 0.01));
}

#[test]
fn clamped_markers_share_the_edge_round_a_corner() {
    let mut scene = Scene::new(Style {
        show_arrow: false,
        icon_size: Vec2::splat(24.0),
        ..managed(OverlapMode::Displace)
    });
    for _ in 0..5 {
        scene.add(Vec3A::new(612.0, 322.0, 100.0), 0);
    }
    scene.run(30);
    let rects = scene.shown_rects();
    assert_eq!(rects.len(), 5);
    assert!(
        rects.iter().all(|rect| (rect.max.x - 1264.0).abs() < 0.01 || (rect.min.y - 16.0).abs() < 0.01),
        "{rects:?}"
    );
}

#[test]
fn max_shown_goes_by_priority_then_nearness() {
    let mut scene = Scene::new(Style::default());
    scene.max_shown = 2;
    let keys = [(9.0, 0), (50.0, 1), (3.0, 0), (20.0, 0)]
        .map(|(depth, priority)| scene.add(Vec3A::NEG_Z * depth, priority));
    scene.run(1);
    assert_eq!(keys.map(|key| scene.placement(key).shown), [false, true, true, false]);
}

#[test]
fn a_cluster_takes_its_members_and_no_other_winner_does() {
    let mut scene = Scene::new(managed(OverlapMode::Cluster));
    scene.layer.markers.set_style(1, managed(OverlapMode::Displace));
    let cluster = scene.add(behind_pixel(700.0, 300.0, 5.0), 1);
    let nameplate = scene.add(behind_pixel(600.0, 300.0, 5.0), 1);
    scene.layer.markers.assign(1, 1, Groups::default());
    // One is under the nameplate alone, and one is under both.
    let losers = [600.0, 640.0].map(|x| scene.add(behind_pixel(x, 300.0, 5.0), 0));
    scene.run(3);
    assert_eq!([nameplate, cluster].map(|key| scene.placement(key).merged), [0, 1]);
    assert_eq!(losers.map(|key| scene.placement(key).shown), [false, false]);
}
