//! For platformers and vehicles.

use std::f32::consts::{PI, TAU};

use glam::{EulerRot, Mat3A, Quat, Vec3A};
use proptest::prelude::*;
use sightline_core::camera::{CameraFrame, ResetMode, Rig, Shot};

use crate::balls::Balls;
use crate::common::{point, seeded};
use crate::{PIVOT, film, forward, frame, longest_step, placed, same_at_both_rates};

/// A jump of two thirds of a second that lands `ledge` higher.
fn jump(height: f32, ledge: f32, fps: u32) -> Vec<Shot> {
    film(&mut placed(|rig| rig.config.vertical_dead_zone = 1.2), 3.0, fps, |_, frame, time| {
        let share = (time * 1.5).min(1.0);
        frame.target = Some(Vec3A::Y * (height * 4.0 * share * (1.0 - share) + ledge * share));
    })
}

#[test]
fn a_jump_within_the_dead_zone_does_not_move_the_view_and_a_higher_one_does() {
    let shots = same_at_both_rates(1e-3, 1e-4, |fps| jump(1.1, 0.0, fps));
    assert!(shots.iter().all(|shot| (shot.position.y - 1.5).abs() < 1e-4));
    assert!((shots[47].head.y - 2.6).abs() < 0.01, "reach is still from the player");
    let highest = same_at_both_rates(0.02, 1e-4, |fps| jump(2.0, 0.0, fps))
        .iter()
        .map(|shot| shot.position.y)
        .fold(0.0, f32::max);
    assert!((highest - 2.3).abs() < 0.03, "{highest}");
}

#[test]
fn on_a_ledge_it_settles_back() {
    let shots = same_at_both_rates(0.01, 1e-4, |fps| jump(0.5, 0.8, fps));
    assert!((shots[110].position.y - 1.5).abs() < 1e-4 && (shots[431].position.y - 2.3).abs() < 1e-3);
    assert!(longest_step(&shots) < 0.02);
}

#[test]
fn the_pivot_leads_by_the_level_velocity_and_comes_back() {
    let velocity = Vec3A::new(3.0, 1.0, -2.0);
    let shots = same_at_both_rates(2e-3, 1e-4, |fps| {
        let mut rig = placed(|rig| (rig.config.look_ahead_time, rig.config.vertical_half_life) = (0.4, 0.0));
        film(&mut rig, 4.0, fps, |_, frame, time| frame.target = Some(velocity * time.min(2.0)))
    });
    let head = PIVOT + velocity * 2.0;
    assert!(
        shots[287].pivot.abs_diff_eq(head + Vec3A::new(1.2, 0.0, -0.8), 1e-3)
            && shots[287].head.abs_diff_eq(head, 1e-4)
    );
    assert!(shots[575].pivot.abs_diff_eq(head, 1e-3));
}

#[test]
fn a_new_target_is_eased_to_from_the_old_ones_speed() {
    let shots = same_at_both_rates(0.01, 1e-4, |fps| {
        let mut rig = placed(|rig| rig.config.target_blend_time = 1.0);
        let mut shots = film(&mut rig, 1.0, fps, |_, frame, time| frame.target = Some(Vec3A::X * 2.0 * time));
        rig.change_target();
        shots.extend(film(&mut rig, 1.0, fps, |rig, frame, time| {
            assert!(rig.is_changing_target());
            frame.target = Some(Vec3A::new(40.0, 3.0, -20.0 * time));
        }));
        assert!(!rig.is_changing_target());
        shots
    });
    assert!((longest_step(&shots[143..145]) * 144.0 - 2.0).abs() < 1.0);
    assert!(shots[215].pivot.abs_diff_eq(PIVOT + Vec3A::new(21.5, 1.5, -5.0), 1e-3));
    assert!(shots[287].pivot.abs_diff_eq(PIVOT + Vec3A::new(40.0, 3.0, -20.0), 1e-3));
}

#[test]
fn scenery_between_two_targets_does_not_collapse_the_arm() {
    let mut world = Balls(vec![(Vec3A::new(6.0, 1.5, 0.0), 2.0), (Vec3A::new(6.8, 1.5, 5.0), 0.5)]);
    let mut rig = placed(|rig| rig.config.target_blend_time = 1.0);
    rig.change_target();
    let shots: Vec<_> =
        (0..70).map(|_| rig.step(&frame(Vec3A::X * 12.0, 1.0 / 60.0), Some(&mut world))).collect();
    assert!(shots.iter().all(|shot| shot.position.distance(shot.pivot) > 3.5
        && world.clearance_along(shot.position, shot.position) > 0.1));
    assert!(longest_step(&shots) < 0.35 && shots[69].position.abs_diff_eq(Vec3A::new(12.8, 1.5, 5.0), 1e-4));
}

#[test]
fn a_falling_players_feet_stay_in_the_picture() {
    let mut rig = placed(|rig| rig.config.vertical_dead_zone = 4.0);
    let shots = film(&mut rig, 1.0, 60, |_, frame, time| frame.target = Some(Vec3A::NEG_Y * 8.0 * time));
    let feet_under_the_camera = shots[59].position.y + 8.0;
    assert!(
        (3.0..5.0 * 37.5f32.to_radians().tan()).contains(&feet_under_the_camera),
        "{feet_under_the_camera}"
    );
}

fn drive(fps: u32, set_up: fn(&mut Rig), pitch_at: fn(f32) -> f32) -> Vec<Shot> {
    let mut rig = placed(|rig| {
        (rig.config.reset_mode, rig.config.slope_follow, rig.intent.reset_suspended) =
            (ResetMode::BehindTarget, 0.5, true);
        set_up(rig);
    });
    let shots = film(&mut rig, 4.0, fps, |_, frame, time| {
        frame.facing = Some(Mat3A::from_rotation_x(pitch_at(time)))
    });
    assert_eq!(rig.intent.pitch, 0.0);
    shots
}

#[test]
fn the_view_takes_its_share_of_a_slope() {
    let pitch = |set_up| {
        let shots = same_at_both_rates(0.01, 1e-3, |fps| drive(fps, set_up, |time| time.min(1.0) * 0.4));
        shots[575].rotation.to_euler(EulerRot::YXZ).1
    };
    assert!((pitch(|_| {}) - 0.2).abs() < 1e-4);
    assert!((pitch(|rig| rig.intent.yaw = PI) + 0.2).abs() < 1e-4, "looking back down");
    assert!((pitch(|rig| (rig.intent.yaw, rig.config.facing_yaw_offset) = (PI, PI)) + 0.2).abs() < 1e-4);
    assert_eq!(pitch(|rig| rig.config.reset_mode = ResetMode::Cardinal), 0.0);
}

#[test]
fn through_a_loop_the_slope_never_flips() {
    let shots = drive(60, |_| {}, |time| time * TAU / 4.0);
    assert!(shots.windows(2).all(|pair| forward(&pair[0]).distance(forward(&pair[1])) < 0.015));
    assert!(forward(&shots[59]).y > 0.5 && forward(&shots[179]).y < -0.5);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_lead_takes_the_head_out_of_the_picture(velocity in point(60.0), time in 0f32..3.0) {
        let mut rig = placed(|rig| rig.config.look_ahead_time = time);
        for shot in film(&mut rig, 2.0, 60, |rig, frame, time| {
            rig.config.vertical_dead_zone = 5.0;
            frame.target = Some(velocity * time);
        }) {
            let seen = shot.rotation.inverse() * (shot.head - shot.position);
            prop_assert!(seen.z < -2.0 && (seen.truncate().abs() / -seen.z).cmplt(frame(Vec3A::ZERO, 0.0).half_picture).all());
        }
    }

    /// The shift comes in the middle of a lag, a lead, a change of target and a squeeze past a ball.
    #[test]
    fn a_shifted_world_gives_the_same_pictures(offset in point(100.0), roll in prop_oneof![Just(0f32), -PI..PI]) {
        let tilt = Quat::from_rotation_z(roll);
        let [still, shifted] = [Vec3A::ZERO, offset].map(|offset| {
            let mut rig = placed(|rig| {
                (rig.config.horizontal_half_life, rig.config.look_ahead_time) = (0.1, 0.2);
                (rig.config.target_blend_time, rig.intent.up) = (1.0, tilt * Vec3A::Y);
            });
            rig.change_target();
            let shots = (0..60).map(|step| {
                let origin = if step < 30 { Vec3A::ZERO } else { offset };
                if step == 30 {
                    rig.shift_origin(offset);
                    rig.note_physics_tick();
                }
                let mut world = Balls(vec![(origin + tilt * Vec3A::new(1.0, 1.5, 4.0), 1.5)]);
                rig.step(&frame(origin + tilt * Vec3A::X * step as f32 / 60.0, 1.0 / 60.0), Some(&mut world)).position - origin
            });
            shots.collect::<Vec<_>>()
        });
        prop_assert!(still[59].distance(tilt * (PIVOT + Vec3A::X)) < 3.0);
        prop_assert!(still.iter().zip(shifted).all(|(still, shifted)| still.abs_diff_eq(shifted, 0.01)));
    }
}

#[test]
fn until_bodies_have_followed_a_shift_the_arm_stays_as_it_was() {
    let (mut rig, mut world) = (Rig::default(), Balls(vec![(PIVOT + Vec3A::Z * 3.0, 1.5)]));
    let before = rig.step(&frame(Vec3A::ZERO, 0.0), Some(&mut world));
    let offset = Vec3A::Z * 0.8;
    rig.shift_origin(offset);
    let after = rig.step(&CameraFrame { delta: 0.01, ..frame(offset, 0.01) }, Some(&mut world));
    assert!(before.position.z < 1.5 && after.position.abs_diff_eq(before.position + offset, 1e-5));
}
