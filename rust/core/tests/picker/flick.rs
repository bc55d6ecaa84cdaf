use crate::common::seeded;
use glam::Vec2;
use proptest::prelude::*;
use sightline_core::focus::Flick;

/// The flicks of a mouse that keeps each speed for so many seconds.
fn mouse_flicks(moves: &[(Vec2, f32)], fps: f32) -> Vec<Vec2> {
    let mut flick = Flick::default();
    let frames = moves.iter().flat_map(|&(speed, time)| vec![speed; (time * fps).round() as usize]);
    let flicks = frames.flat_map(|speed| {
        flick.move_mouse(speed / fps);
        flick.step(1.0 / fps)
    });
    flicks.collect()
}

proptest! {
#![proptest_config(seeded(200))]

#[test]
fn each_sweep_of_a_mouse_is_one_step_at_any_frame_rate(
    angle in 0f32..6.0, speed in 900f32..9000.0, time in 0.15f32..1.0, fps in 30f32..240.0,
) {
    let way = Vec2::from_angle(angle);
    let flicks = mouse_flicks(&[(way * speed, time), (Vec2::ZERO, 0.2), (-way * speed, time)], fps);
    prop_assert_eq!(flicks.len(), 2);
    prop_assert!(flicks[0].normalize().dot(way) > 0.99 && flicks[1].normalize().dot(way) < -0.99);
}

#[test]
fn a_drifting_mouse_never_flicks(speed in 0f32..300.0, fps in 30f32..240.0) {
    prop_assert!(mouse_flicks(&[(Vec2::X * speed, 5.0)], fps).is_empty());
}

#[test]
fn a_stick_flicks_once_the_way_that_it_went(angle in 0f32..6.0, events in 1u8..9) {
    let (way, mut flick) = (Vec2::from_angle(angle), Flick::default());
    for share in (1..=events).chain((0..events).rev()).map(|event| f32::from(event) / f32::from(events)) {
        flick.tilt(0, way.x * share);
        flick.tilt(1, way.y * share);
    }
    let flicks = flick.step(0.016);
    prop_assert_eq!(flicks.len(), 1);
    prop_assert!(flicks[0].normalize().dot(way) > 0.99);
}

}
