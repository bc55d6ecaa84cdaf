mod common;

use common::*;
use glam::{Affine3A, Vec3, Vec3A};
use proptest::prelude::*;
use sightline_core::dissolve::{View, ease, target_amount, with_dissolve};
use sightline_core::geometry::{Aabb, OrientedBox};

const EYE: Vec3A = Vec3A::new(0.0, 1.5, 5.0);
const HEAD: Vec3A = Vec3A::new(0.0, 1.5, 0.0);

fn behind_the_player() -> View {
    let pose = Affine3A::from_translation(EYE.into());
    View { pose, feet: Vec3A::ZERO, head: HEAD, up: Vec3A::Y, enemy: None, distance: 5.0, phase: 0 }
}

fn person(x: f32, z: f32) -> std::iter::Once<OrientedBox> {
    let body = Aabb { centre: Vec3A::Y, half: Vec3A::new(0.3, 1.0, 0.3) };
    std::iter::once(OrientedBox::placed(body, &Affine3A::from_translation(Vec3::new(x, 0.0, z))))
}

/// The part of a copy that follows the functions that are added to all.
fn own_part(code: &str) -> String {
    with_dissolve(code).unwrap().split_once("sightline_view_count < 0;\n}\n").unwrap().1.replace('\n', "")
}

#[test]
fn every_name_that_is_added_has_the_prefix() {
    let copy = with_dissolve("shader_type spatial;").unwrap();
    let code = copy.lines().filter(|line| !line.trim().starts_with("//"));
    let words = Vec::from_iter(code.flat_map(|line| line.split([' ', '\t', '('])));
    let types = ["bool", "int", "float", "vec3", "vec4", "mat4"];
    let names = Vec::from_iter(words.windows(2).filter(|pair| types.contains(&pair[0])).map(|pair| pair[1]));
    assert!(names.len() > 20 && names.iter().all(|name| name.starts_with("sightline_")), "{names:?}");
}

#[test]
fn the_discard_ends_the_fragment_function_wherever_braces_hide() {
    let discard = "if (sightline_is_gone(VERTEX, INV_VIEW_MATRIX, FRAGCOORD.xy)) { discard; }";
    let bodies = [
        "void fragment() { if (true) { ALPHA = 1.0; } $} void light() {}",
        "/* void fragment() { */ void  fragment ( void ) { /* } é */ $}",
        "uniform int a : hint_enum(\"}\", \"void fragment(\"); void my_fragment() {} void fragment() {$}",
    ];
    for body in bodies {
        let code = format!("// A note.\nshader_type spatial;{}", body.replace('$', ""));
        assert_eq!(own_part(&code), body.replace('$', discard));
    }
    assert_eq!(own_part("shader_type spatial;"), format!("void fragment() {{{discard}}}"));
}

#[test]
fn other_shaders_get_no_copy() {
    let spatial = ["void fragment() {", "uniform float sightline_views;"]
        .map(|body| format!("shader_type spatial; {body}"));
    for code in ["", "shader_type canvas_item;", &spatial[0], &spatial[1]] {
        assert_eq!(with_dissolve(code), None, "{code}");
    }
}

#[test]
fn a_character_goes_only_between_the_camera_and_a_fighter_or_at_the_lens() {
    let view = behind_the_player();
    assert_eq!(view.in_the_way(person(0.0, 2.5), false), [0.85, 0.0]);
    assert_eq!(view.in_the_way(person(0.0, 2.5), true), [0.0, 0.0]);
    for (x, z) in [(1.0, 2.5), (0.0, -1.0), (0.65, 0.0), (0.0, 7.0)] {
        assert_eq!(view.in_the_way(person(x, z), false), [0.0, 0.0], "{x}, {z}");
    }
    assert_eq!(view.in_the_way(person(0.5, 4.9), true), [0.0, 1.0]);
    let locked = View { enemy: Some(Vec3A::new(0.0, 1.0, -6.0)), ..view };
    assert_eq!(locked.in_the_way(person(0.0, -3.0), false)[0], 0.85);
    let first_person = View { head: EYE, feet: EYE.with_y(0.0), distance: 0.0, ..view };
    assert_eq!(first_person.in_the_way(person(0.0, 4.3), false), [0.0, 0.0]);
}

#[test]
fn only_a_vehicle_in_first_person_stays() {
    assert_eq!(target_amount(1.0, false, 0.0, 0.8), 0.0);
    assert_eq!([target_amount(1.0, false, 5.0, 0.8), target_amount(1.0, true, 0.0, 0.8)], [1.0; 2]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_is_safe(code in "shader_type spatial;(void|fragment|[(){}\"/*@é \n]){0,40}") {
        prop_assert!(with_dissolve(&code).is_none_or(|copy| copy.len() > code.len()));
    }

    #[test]
    fn a_ghost_comes_and_goes_alike_at_any_frame_rate(steps in 1u32..60) {
        let after = |from, goal, seconds: f32| (0..steps).fold(from, |now, _| ease(now, [goal, 0.0], seconds / steps as f32));
        prop_assert!((after(0.0, 0.85, 0.06) - 0.5).abs() < 1e-4);
        prop_assert_eq!([after(0.0, 0.85, 0.2), after(0.85, 0.0, 0.25)], [0.85, 0.0]);
    }

    #[test]
    fn all_that_hides_the_player_is_found(share in 0.0f32..0.95, height in 0.0f32..1.5, aside in point(0.4)) {
        let (view, spot) = (behind_the_player(), EYE.lerp(Vec3A::Y * height + aside, share));
        prop_assert!(view.might_open(&OrientedBox::point(spot)));
        prop_assert_eq!(view.surroundings().nearest_to(spot), spot);
        prop_assert!(!view.might_open(&OrientedBox::point(spot + Vec3A::X * 4.0)));
    }
}
