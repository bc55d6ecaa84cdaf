use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat3A, Quat, Vec2, Vec3, Vec3A};
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::camera::{CameraFrame, LockTarget, ResetMode, Rig};
use sightline_core::geometry::Level;

use crate::balls::Balls;
use crate::common::{point, seeded};
use crate::{film, forward, frame, placed, play, same_at_both_rates};

const RADIUS: f32 = 8.0;

proptest! {
    #![proptest_config(seeded(64))]

    /// Holding forward goes round a great circle, over both poles, whatever the reset does meanwhile.
    #[test]
    fn a_walk_round_a_planet_is_straight_with_no_twist(yaw in -PI..PI, resets: bool, half_life in prop_oneof![Just(0f32), Just(0.1)]) {
        let mode = if resets { ResetMode::Cardinal } else { ResetMode::Off };
        let mut rig = placed(|rig| (rig.intent.yaw, rig.config.reset_mode, rig.config.up_half_life) = (yaw, mode, half_life));
        rig.cut();
        let (mut up, axis) = (Vec3A::Y, Quat::from_rotation_y(yaw) * Vec3A::X);
        let shots = film(&mut rig, 11.0, 60, |rig, frame, _| {
            let way = rig.move_direction(Vec2::NEG_Y);
            assert!(way.dot(up).abs() < 1e-4 && way.is_normalized());
            up = (up + way * (TAU / 600.0).tan()).normalize();
            (rig.intent.up, frame.target) = (up, Some(up * RADIUS));
            assert!(up.dot(axis).abs() < 0.01, "{} off the line", up.dot(axis));
        });
        prop_assert!(shots[299].up.y < -0.99 && shots[599].up.y > 0.99);
        prop_assert!(shots.windows(2).all(|pair| pair[0].rotation.angle_between(pair[1].rotation) < 0.03));
        prop_assert!(resets || shots.iter().all(|shot| (shot.rotation * Vec3A::X).abs_diff_eq(axis, 0.005)));
    }

    /// A level with everything in it turned over gives the same pictures, turned over.
    #[test]
    fn a_tilted_world_is_like_a_level_one(
        up in point(1.0), balls in vec((point(5.0), 0.4f32..1.2), 0..6), velocity in point(2.0), enemy in point(10.0), is_locked: bool,
    ) {
        let tilt = Quat::from_rotation_arc(Vec3::Y, up.normalize().into());
        let far_from_the_path = |&(centre, radius): &(Vec3A, f32)| Balls(vec![(centre, radius)]).clearance_along(Vec3A::ZERO, velocity) > 2.0;
        let [level, tilted] = [Quat::IDENTITY, tilt].map(|tilt| {
            let mut rig = Rig::default();
            (rig.intent.up, rig.config.reset_mode, rig.config.reset_delay) = (tilt * Vec3A::Y, ResetMode::BehindTarget, 0.0);
            (rig.config.vertical_dead_zone, rig.config.look_ahead_time, rig.config.slope_follow) = (0.3, 0.1, 0.5);
            let mut world = Balls(balls.iter().copied().filter(far_from_the_path).map(|(centre, radius)| (tilt * centre, radius)).collect());
            let facing = Some(Mat3A::from_quat(tilt * Quat::from_rotation_y(1.0) * Quat::from_rotation_x(0.3)));
            let shots = (0..60).map(|step| {
                let seen = frame(tilt * velocity * step as f32 / 60.0, 1.0 / 60.0);
                rig.step(&CameraFrame { facing, lock: is_locked.then(|| LockTarget::at(tilt * enemy)), ..seen }, Some(&mut world))
            });
            shots.last().unwrap()
        });
        prop_assert!(tilted.position.abs_diff_eq(tilt * level.position, 0.02), "{} and {}", tilted.position, tilt * level.position);
        prop_assert!(forward(&tilted).abs_diff_eq(tilt * forward(&level), 0.002));
    }

    #[test]
    fn north_is_toward_the_pole(up in point(1.0)) {
        let up = up.normalize();
        let axes = Level::of(up).axes().unwrap();
        prop_assert!(axes.y_axis == up && (axes.determinant() - 1.0).abs() < 1e-4);
        prop_assert!((-axes.z_axis).abs_diff_eq(Vec3A::NEG_Z.reject_from(up).normalize(), 1e-3));
    }

    #[test]
    fn a_saved_yaw_means_the_same_however_the_camera_came_there(ups in vec(point(1.0), 1..4), yaw in -PI..PI) {
        let mut rig = placed(|rig| rig.intent.yaw = yaw);
        for up in ups {
            rig.intent.up = up.normalize();
            play(&mut rig, 3.0, 10);
        }
        let fresh = placed(|fresh| (fresh.intent.up, fresh.intent.yaw) = (rig.intent.up, rig.intent.yaw + rig.twist()));
        prop_assert!(forward(fresh.shot()).abs_diff_eq(forward(rig.shot()), 2e-3));
    }
}

#[test]
fn a_switch_of_gravity_is_half_made_in_a_half_life() {
    for (up, angle) in [(Vec3A::X, FRAC_PI_2), (Vec3A::NEG_Y, PI)] {
        let shots = same_at_both_rates(0.01, 0.002, |fps| {
            let mut rig = placed(|rig| rig.config.up_half_life = 1.0 / 6.0);
            film(&mut rig, 3.0, fps, |rig, _, _| rig.intent.up = up)
        });
        assert!((shots[23].up.angle_between(up) - angle / 2.0).abs() < 0.002);
        assert!(
            shots.iter().all(|shot| forward(shot).abs_diff_eq(Vec3A::NEG_Z, 1e-3)),
            "forward stays forward"
        );
        assert!(shots[431].up.abs_diff_eq(up, 1e-5));
    }
}

#[test]
fn the_picture_trails_a_turning_up_alike_at_any_frame_rate() {
    same_at_both_rates(0.02, 0.002, |fps| {
        film(&mut placed(|_| {}), 4.0, fps, |rig, frame, time| {
            rig.intent.up = Quat::from_rotation_x(-time) * Vec3A::Y;
            frame.target = Some(rig.intent.up * RADIUS - Vec3A::Y * RADIUS);
        })
    });
}

/// Three right angles on a sphere turn a traveller by a fourth.
#[test]
fn back_on_level_ground_yaw_is_the_worlds_again_with_no_jump() {
    let mut rig = placed(|_| {});
    let mut shots = Vec::new();
    for up in [Vec3A::NEG_Z, Vec3A::X, Vec3A::Y] {
        shots.extend(film(&mut rig, 2.0, 144, |rig, _, _| rig.intent.up = up));
    }
    assert!(shots.windows(2).all(|pair| pair[0].rotation.angle_between(pair[1].rotation) < 0.08));
    assert!((rig.intent.yaw.abs() - FRAC_PI_2).abs() < 1e-3);
    assert!(forward(rig.shot()).abs_diff_eq(Quat::from_rotation_y(rig.intent.yaw) * Vec3A::NEG_Z, 1e-6));
}
