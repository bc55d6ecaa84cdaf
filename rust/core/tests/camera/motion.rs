use std::f32::consts::{PI, TAU};

use glam::{EulerRot, Quat, Vec2, Vec3A};
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::camera::{CameraFrame, LockTarget, ResetEvent, Rig, TargetClock, wrap, yaw_of};

use crate::common::{point, seeded};
use crate::{PIVOT, frame, play};

fn rig_at(yaw: f32) -> Rig {
    let mut rig = Rig::default();
    rig.intent.yaw = yaw;
    play(&mut rig, 0.0, 1);
    rig
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_pose_is_the_formulas(target in point(100.0), yaw in -PI..PI, pitch in -1.39f32..1.04, distance in 1.5f32..12.0) {
        let mut rig = Rig::default();
        (rig.intent.yaw, rig.intent.pitch, rig.intent.distance) = (yaw, pitch, distance);
        let pose = rig.step(&frame(target, 0.01), None);
        let turn = Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0);
        prop_assert!(pose.position.abs_diff_eq(target + PIVOT + turn * Vec3A::new(0.8, 0.0, distance), 1e-4));
        prop_assert!(pose.rotation.abs_diff_eq(turn, 1e-6));
    }

    #[test]
    fn wrapping_keeps_the_heading(angle in -100f32..100.0) {
        prop_assert!(wrap(angle).abs() <= PI);
        prop_assert!(Vec2::from_angle(wrap(angle)).abs_diff_eq(Vec2::from_angle(angle), 1e-4));
    }

    #[test]
    fn how_time_is_cut_up_does_not_matter(yaw in -PI..PI, velocity in point(3.0), deltas in vec(0.001f32..0.1, 1..40)) {
        let run = |deltas: &[f32]| {
            let mut rig = rig_at(yaw);
            (rig.config.reset_delay, rig.config.horizontal_half_life) = (0.2, 0.2);
            (rig.config.zoom_time, rig.config.teleport_distance) = (0.8, 0.0);
            rig.zoom(3.0);
            let mut time = 0.0;
            deltas.iter().fold(Vec3A::ZERO, |_, &delta| {
                time += delta;
                rig.step(&frame(velocity * time, delta), None).position
            })
        };
        prop_assert!(run(&deltas).abs_diff_eq(run(&[deltas.iter().sum()]), 2e-3));
    }

    #[test]
    fn a_reset_takes_the_short_way_to_the_nearest_heading(
        yaw in -PI..PI, north in -PI..PI, count in 1..12, fps in 10u32..240,
    ) {
        let mut rig = rig_at(yaw);
        (rig.config.reset_north, rig.config.reset_heading_count) = (north, count);
        let headings = (0..count).map(|index| north + TAU * index as f32 / count as f32);
        let nearest = headings.map(|heading| wrap(heading - yaw).abs()).fold(PI, f32::min);
        prop_assume!(nearest > 1e-3);
        let mut travelled = 0.0;
        for _ in 0..5 * fps {
            let before = rig.intent.yaw;
            play(&mut rig, 1.0 / fps as f32, 1);
            let step = wrap(rig.intent.yaw - before).abs();
            prop_assert!(step * fps as f32 <= rig.config.reset_speed + 1e-3);
            travelled += step;
        }
        prop_assert!((travelled - nearest).abs() < 1e-3);
        let events: Vec<_> = std::iter::from_fn(|| rig.next_reset_event()).collect();
        prop_assert_eq!(events, [ResetEvent::Started { heading: rig.intent.yaw }, ResetEvent::Finished]);
    }

    #[test]
    fn steering_through_a_reset_never_turns_the_player_the_wrong_way(
        yaw in -PI..PI, steers in vec(-0.2f32..0.2, 200), tilt in 0.1f32..1.0,
    ) {
        let mut rig = rig_at(yaw);
        rig.config.reset_delay = 0.0;
        let mut angle = 0.0;
        let mut last = rig.move_direction(Vec2::X * tilt);
        for steer in steers {
            play(&mut rig, 0.01, 1);
            angle += steer;
            let now = rig.move_direction(Vec2::from_angle(angle) * tilt);
            // On a stick, y points back, so a positive angle is to the right.
            let turned = wrap(yaw_of(last).unwrap() - yaw_of(now).unwrap()) * steer.signum();
            prop_assert!((-1e-4..=steer.abs() * 2.0 + 1e-4).contains(&turned));
            prop_assert!(now.y == 0.0 && (now.length() - tilt).abs() < 1e-5);
            last = now;
        }
    }

    #[test]
    fn lock_on_keeps_both_in_the_picture(
        offset in point(12.0), distance in 1.5f32..12.0, aiming: bool,
    ) {
        // Nearly overhead, the pitch limit decides.
        prop_assume!(offset.y < offset.with_y(0.0).length() * 3.0);
        let mut rig = Rig::default();
        (rig.intent.distance, rig.intent.aiming) = (distance, aiming);
        let half_height_angle = 37.5f32.to_radians() * if aiming { 0.7 } else { 1.0 };
        let half_picture = Vec2::new(16.0 / 9.0, 1.0) * half_height_angle.tan();
        let locked = CameraFrame { lock: Some(LockTarget::at(PIVOT + offset)), half_picture, ..frame(Vec3A::ZERO, 0.1) };
        let pose = (0..30).map(|_| rig.step(&locked, None)).last().unwrap();
        for point in [PIVOT, PIVOT + offset] {
            let seen = pose.rotation.inverse() * (point - pose.position);
            let half_height = -seen.z * half_height_angle.tan();
            prop_assert!(seen.y.abs() < half_height && seen.x.abs() < half_height * 16.0 / 9.0, "{seen}");
        }
    }
}

#[test]
fn a_target_that_moves_on_ticks_is_given_their_time() {
    let mut clock = TargetClock::default();
    assert_eq!(clock.frame(0.01, false, false), 0.0);
    clock.tick(0.25);
    clock.tick(0.25);
    assert_eq!(clock.frame(0.01, true, false), 0.5);
}

#[test]
fn a_target_that_moves_between_ticks_is_given_the_frames_time_for_a_while() {
    let mut clock = TargetClock::default();
    assert_eq!(clock.frame(0.01, false, true), 0.01);
    assert_eq!(clock.frame(0.01, false, false), 0.01);
    assert_eq!(clock.frame(1.0, false, false), 0.0);
}
