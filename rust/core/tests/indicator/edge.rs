use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use sightline_core::draw::Picture;
use sightline_core::geometry::Rect;
use sightline_core::marker::{ClampShape, Style};

use crate::Scene;
use crate::common::{SIZE, point, seeded};

fn clamping(is_round: bool) -> Style {
    let clamp_shape = if is_round { ClampShape::Ellipse } else { ClampShape::Rect };
    Style { clamp_to_screen: true, clamp_shape, fade_time: 0.0, ..Style::default() }
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_clamped_marker_and_its_arrow_stay_inside_the_margin(
        target in point(30.0), offset in point(100.0), pivot in point(1.0), scale in 0.2f32..3.0, is_round: bool,
    ) {
        let mut scene = Scene::new(Style { screen_offset: offset.xy(), pivot: pivot.xy(), scale, ..clamping(is_round) });
        scene.add(target, 0);
        scene.run(1);
        let inside = Rect::new(Vec2::ZERO, SIZE).grown(-16.0 + 0.01);
        let rect = scene.shown_rects()[0];
        prop_assert!(inside.contains(rect.min) && inside.contains(rect.max));
        for quad in scene.quads(Picture::Arrow) {
            let (corner, along, across) = (Vec2::new(quad[3], quad[7]), Vec2::new(quad[0], quad[4]), Vec2::new(quad[1], quad[5]));
            let arrow = Rect::around([corner, corner + along, corner + across, corner + along + across]).unwrap();
            prop_assert!(inside.contains(arrow.min) && inside.contains(arrow.max));
            prop_assert!(arrow.gap(rect) > -0.01);
            prop_assert!(along.angle_to(Vec2::new(target.x, -target.y)).abs() < 1e-3);
        }
    }

    #[test]
    fn a_clamped_marker_is_on_the_line_to_its_target(target in point(30.0), is_round: bool) {
        let mut scene = Scene::new(Style { show_arrow: false, ..clamping(is_round) });
        let key = scene.add(target, 0);
        scene.run(1);
        let placement = scene.placement(key);
        let from_centre = placement.position - SIZE * 0.5;
        prop_assert!(from_centre.angle_to(Vec2::new(target.x, -target.y)).abs() < 1e-3);
        let shares = from_centre.abs() / (SIZE * 0.5 - 16.0 - 12.0);
        let reach = if is_round { shares.length() } else { shares.max_element() };
        let is_right = if placement.clamped { (reach - 1.0).abs() < 1e-4 } else { reach <= 1.0 && target.z < 0.0 };
        prop_assert!(is_right);
    }

    #[test]
    fn crossing_the_cameras_plane_makes_no_jump(side in point(5.0), is_round: bool) {
        prop_assume!(side.xy().length() > 0.1);
        let mut scene = Scene::new(clamping(is_round));
        let keys = [-0.01, -1e-6, 0.0, 1e-6, 0.01].map(|z| scene.add(side.with_z(z), 0));
        scene.run(1);
        for key in keys {
            prop_assert!(scene.placement(key).position.distance(scene.placement(keys[0]).position) < 0.01);
        }
    }

    #[test]
    fn a_clamped_marker_stays_off_keep_out_areas(target in point(30.0), is_round: bool) {
        let mut scene = Scene::new(clamping(is_round));
        scene.keep_out = vec![Rect::new(Vec2::new(1030.0, 20.0), Vec2::splat(230.0)), Rect::new(Vec2::new(440.0, 640.0), Vec2::new(400.0, 60.0))];
        scene.add(target.with_z(target.z.abs()), 0);
        scene.run(1);
        prop_assert!(scene.keep_out.iter().all(|area| area.gap(scene.shown_rects()[0]) >= 0.0));
    }

    #[test]
    fn a_clamped_marker_goes_along_the_edge_round_a_minimap(target in point(30.0), side in 100.0f32..260.0) {
        let mut scene = Scene::new(Style { show_arrow: false, ..clamping(false) });
        let key = scene.add(target.with_z(target.z.abs()), 0);
        scene.run(1);
        let unhindered = scene.placement(key).position;
        scene.keep_out = vec![Rect::new(SIZE - 24.0 - side, Vec2::splat(side))];
        scene.run(1);
        let placement = scene.placement(key);
        let reach = ((placement.position - SIZE * 0.5).abs() / (SIZE * 0.5 - 16.0 - 12.0)).max_element();
        prop_assert!((reach - 1.0).abs() < 1e-4 && scene.keep_out[0].gap(placement.rect) >= 0.0, "{placement:?}");
        prop_assert!(placement.position.distance(unhindered) < side + 24.0);
    }
}

#[test]
fn a_marker_larger_than_the_layer_is_centred() {
    let mut scene = Scene::new(Style { icon_size: Vec2::splat(2000.0), ..clamping(false) });
    let key = scene.add(Vec3::new(3.0, 1.0, 5.0), 0);
    scene.run(1);
    assert_eq!(scene.placement(key).position, SIZE * 0.5);
}
