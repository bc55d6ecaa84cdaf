use glam::Vec2;
use proptest::prelude::*;
use sightline_core::camera::{LookConfig, Touches};

use crate::common::seeded;

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_stick_turns_its_own_way_and_faster_with_more_tilt(
        angle in -3.2f32..3.2, tilt in 0f32..1.5, more in 0f32..0.5, deadzone in 0f32..0.99, exponent in 0.1f32..10.0,
    ) {
        let look = LookConfig { stick_deadzone: deadzone, stick_exponent: exponent, ..LookConfig::default() };
        let way = Vec2::from_angle(angle);
        let (slow, fast) = (look.stick_orbit(way * tilt, 1.0), look.stick_orbit(way * (tilt + more), 1.0));
        prop_assert!(slow.abs_diff_eq(way * slow.length(), 1e-5));
        prop_assert!(slow.length() <= fast.length() + 1e-5 && fast.length() <= look.stick_speed + 1e-5);
        prop_assert!(tilt >= deadzone || slow == Vec2::ZERO);
    }
}

#[test]
fn a_third_finger_takes_no_part() {
    let mut touches = Touches::default();
    for finger in 0..3 {
        touches.press(finger, Vec2::X * 100.0 * finger as f32);
    }
    assert_eq!(touches.drag(2, Vec2::X * 900.0), 1.0);
    assert_eq!(touches.drag(1, Vec2::X * 200.0), 2.0);
    touches.release(0);
    assert!(touches.is_dragging(1) && !touches.is_dragging(2));
}

#[test]
fn fingers_that_meet_give_a_finite_pinch() {
    let mut touches = Touches::default();
    touches.press(0, Vec2::ZERO);
    touches.press(1, Vec2::ZERO);
    assert!(touches.drag(1, Vec2::X * 10.0).is_normal() && touches.drag(1, Vec2::ZERO).is_normal());
}
