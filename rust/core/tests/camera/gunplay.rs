use std::f32::consts::PI;

use glam::{EulerRot, Vec2, Vec3A};
use proptest::prelude::*;
use sightline_core::camera::{CameraFrame, LookConfig, ResetMode, Rig, Shot, Shoulder, Stick};
use sightline_core::clock::RealClock;

use crate::balls::Balls;
use crate::common::seeded;
use crate::{PIVOT, film, forward, frame, placed, play, same_at_both_rates};

fn angles(shot: &Shot) -> Vec2 {
    let (yaw, pitch, _) = shot.rotation.to_euler(EulerRot::YXZ);
    Vec2::new(yaw, pitch)
}

fn miss(shot: &Shot, point: Vec3A) -> f32 {
    (point - shot.position).reject_from(forward(shot)).length()
}

#[test]
fn a_kick_comes_at_once_and_returns_in_its_time_with_no_reset_or_steering() {
    let shots = same_at_both_rates(1e-3, 1e-4, |fps| {
        let mut rig =
            placed(|rig| (rig.config.reset_mode, rig.config.kick_recovery_time) = (ResetMode::Cardinal, 1.0));
        play(&mut rig, 3.0, 1);
        rig.move_direction(Vec2::NEG_Y);
        rig.add_kick(Vec2::new(0.1, -0.2));
        assert_eq!((rig.intent.yaw, rig.intent.pitch), (-0.1, 0.2));
        let shots = film(&mut rig, 1.0, fps, |rig, _, _| {
            assert!(rig.move_direction(Vec2::NEG_Y).abs_diff_eq(Vec3A::NEG_Z, 1e-5))
        });
        assert_eq!(rig.next_reset_event(), None);
        shots
    });
    assert!(
        angles(&shots[71]).abs_diff_eq(Vec2::new(-0.05, 0.1), 1e-4) && angles(&shots[143]).length() < 1e-5
    );
}

#[test]
fn what_the_player_pulls_back_is_not_given_back_again() {
    for (pull, end) in [(0.05, 0.0), (0.2, 0.0), (0.3, -0.1), (-0.1, 0.1)] {
        let mut rig = placed(|_| {});
        rig.add_kick(Vec2::new(0.0, -0.2));
        rig.orbit(Vec2::new(0.0, pull));
        assert!((angles(&play(&mut rig, 0.5, 30)).y - end).abs() < 1e-5, "{pull}");
    }
}

#[test]
fn a_kick_into_the_pitch_limit_gives_back_only_what_it_took() {
    let mut rig = placed(|rig| rig.intent.pitch = 1.0);
    (0..10).for_each(|_| rig.add_kick(Vec2::new(0.0, -0.2)));
    assert_eq!(rig.intent.pitch, rig.config.max_pitch);
    assert!((angles(&play(&mut rig, 0.5, 30)).y - 1.0).abs() < 1e-5);
}

#[test]
fn shake_falls_evenly_with_distance() {
    let swing = |add: &dyn Fn(&mut Rig)| {
        let mut rig = placed(|_| {});
        add(&mut rig);
        angles(&play(&mut rig, 0.01, 1))
    };
    let at = |metres: f32| swing(&|rig| rig.add_shake_at(PIVOT + Vec3A::X * metres, 0.8, 10.0));
    assert!(at(2.5).abs_diff_eq(swing(&|rig| rig.add_shake(0.6)), 1e-6) && at(2.5).length() > 0.005);
    assert_eq!([at(10.0), at(50.0)], [Vec2::ZERO; 2]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_crosshair_keeps_its_point_into_an_aim_through_a_swap_and_out(
        yaw in -PI..PI, pitch in -0.7f32..0.7, range in 8f32..100.0, height in -0.3f32..0.3, is_centred: bool, time in prop_oneof![Just(0f32), Just(0.2)],
    ) {
        same_at_both_rates(2e-3, 1e-3, |fps| {
            let mut rig = placed(|rig| {
                (rig.intent.yaw, rig.intent.pitch, rig.config.aim_keeps_point) = (yaw, pitch, true);
                (rig.config.aim_height_offset, rig.config.aim_time) = (height, time);
                rig.intent.shoulder = if is_centred { Shoulder::Center } else { Shoulder::Right };
            });
            let start = play(&mut rig, 0.1, 1);
            let (point, way) = (start.position + forward(&start) * range, rig.move_direction(Vec2::NEG_Y));
            let shots = film(&mut rig, 1.5, fps, |rig, frame, time| {
                rig.intent.aiming = time < 1.001;
                rig.intent.shoulder = if time > 0.501 { Shoulder::Left } else { rig.intent.shoulder };
                frame.aim_point = rig.needs_aim_point().then_some(point);
                assert!(rig.move_direction(Vec2::NEG_Y).abs_diff_eq(way, 1e-4));
            });
            assert!(shots.iter().all(|shot| miss(shot, point) < 0.005));
            shots
        });
    }

    #[test]
    fn a_stick_reaches_its_speed_in_its_time_at_any_frame_rate(tilt in 0.3f32..1.0, time in 0.05f32..0.9, steps in 1u32..200) {
        let look = LookConfig { stick_acceleration_time: time, ..LookConfig::default() };
        let (mut stick, speed) = (Stick::default(), look.stick_orbit(Vec2::X * tilt, 1.0));
        for way in [1.0, -1.0] {
            let turned: Vec2 = (0..steps).map(|_| stick.step(Vec2::X * tilt * way, &look, 1.0 / steps as f32)).sum();
            prop_assert!(turned.abs_diff_eq(speed * way * (1.0 - time / 2.0), 1e-4));
        }
        prop_assert_eq!(stick.step(Vec2::ZERO, &look, 0.01), Vec2::ZERO);
    }
}

#[test]
fn the_point_is_kept_when_a_wall_has_taken_the_shoulder() {
    let (mut rig, mut world) = (Rig::default(), Balls(vec![(Vec3A::new(3.4, 2.0, 4.0), 3.0)]));
    rig.config.aim_keeps_point = true;
    let mut step = |rig: &mut Rig, point| {
        rig.step(&CameraFrame { aim_point: point, ..frame(Vec3A::ZERO, 1.0 / 60.0) }, Some(&mut world))
    };
    let start = (0..30).map(|_| step(&mut rig, None)).last().unwrap();
    let point = start.position + forward(&start) * 15.0;
    (rig.intent.aiming, rig.intent.shoulder) = (true, Shoulder::Left);
    let end = (0..60).map(|index| step(&mut rig, (index == 0).then_some(point))).last().unwrap();
    assert!(start.position.x < 0.4 && miss(&end, point) < 0.02, "{} {}", start.position, miss(&end, point));
}

/// The yaw after a second, with a far enemy that starts at a bearing and crosses at a rate.
fn assisted(bearing: f32, crossing: f32, act: fn(&mut Rig, f32)) -> f32 {
    let shots = same_at_both_rates(0.01, 1e-3, |fps| {
        film(&mut placed(|_| {}), 1.0, fps, |rig, frame, time| {
            let (sine, cosine) = (bearing + crossing * time).sin_cos();
            frame.assist_point = Some(PIVOT + Vec3A::new(-sine, 0.0, -cosine) * 500.0);
            act(rig, frame.delta);
        })
    });
    angles(&shots[143]).x
}

#[test]
fn aim_assist_helps_a_stick_near_its_node_and_nothing_else() {
    let stick: fn(&mut Rig, f32) = |rig, delta| rig.orbit_through_step(Vec2::X * -0.1 * delta);
    let is = |yaw: f32, expected: f32| (yaw - expected).abs() < 3e-4;
    assert!(is(assisted(0.0, 0.0, stick), 0.05), "slowed");
    assert!(is(assisted(0.0, 0.06, stick), 0.05 + 0.018), "and pulled");
    assert!(is(assisted(0.0, 0.06, |rig, _| rig.note_walking_stick()), 0.018), "by walking too");
    assert!(is(assisted(0.3, 0.06, stick), 0.1), "too far off");
    assert!(is(assisted(0.0, 0.06, |rig, delta| rig.orbit(Vec2::X * -0.1 * delta)), 0.1), "the mouse");
    assert_eq!(assisted(0.0, 0.06, |_, _| {}), 0.0, "by itself");
}

#[test]
fn in_slow_motion_the_controls_can_keep_real_time() {
    let shots = same_at_both_rates(1e-3, 1e-4, |fps| {
        let mut rig = placed(|_| {});
        (rig.intent.aiming, rig.intent.shoulder) = (true, Shoulder::Left);
        rig.add_kick(Vec2::new(0.0, -0.1));
        film(&mut rig, 0.5, fps, |_, frame, _| (frame.real_delta, frame.delta) = (Some(frame.delta), 0.0))
    });
    let last = shots[29];
    assert!(
        (last.rotation.inverse() * (last.position - PIVOT)).abs_diff_eq(Vec3A::new(-0.6, 0.0, 2.0), 1e-4)
    );
    assert!((angles(&last).y - 0.1).abs() < 1e-5, "recoil belongs to the game's time");
}

#[test]
fn real_time_is_steady_through_a_change_of_scale_in_the_middle_of_a_frame() {
    let mut clock = RealClock::default();
    // Each is the scale that the frame began with, and the one that it is read with.
    for (used, read) in [(1.0, 1.0), (1.0, 0.01), (0.01, 0.01), (0.01, 1.0), (0.5, 0.5), (0.5, 0.0)] {
        assert!((clock.step(used / 60.0, read).unwrap() * 60.0 - 1.0).abs() < 1e-5, "{used} {read}");
    }
    assert_eq!([clock.step(0.0, 0.0), clock.step(0.0, 1.0), clock.step(0.0, 1.0)], [None, None, Some(0.0)]);
}
