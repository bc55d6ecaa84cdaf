use std::f32::consts::PI;

use glam::{EulerRot, Quat, Vec3A};
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::camera::{CameraFrame, Destination, Pose, Rig, Shot};

use crate::balls::Balls;
use crate::common::{point, seeded};
use crate::{NEAR_PLANE_RADIUS, PIVOT, film, forward, frame, longest_step, placed, same_at_both_rates};

const OWN: Vec3A = Vec3A::new(0.8, 1.5, 5.0);

fn pose(position: Vec3A, yaw: f32, pitch: f32) -> Pose {
    Pose { position, rotation: Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0), fov: 30.0, up: Vec3A::Y }
}

fn still() -> Pose {
    pose(Vec3A::new(10.8, 1.5, 5.0), 1.0, 0.0)
}

fn watch(rig: &mut Rig, seconds: f32, other: Option<Pose>) -> Vec<Shot> {
    film(rig, seconds, 60, |_, frame, _| frame.other_camera = other)
}

fn fly(rig: &mut Rig, other: Pose, world: &mut Balls) -> Vec<Shot> {
    rig.start_blend(Destination::Other, other, 1.0, None);
    let frame = CameraFrame { other_camera: Some(other), ..frame(Vec3A::ZERO, 1.0 / 60.0) };
    (0..60).map(|_| rig.step(&frame, Some(world))).collect()
}

proptest! {
    #![proptest_config(seeded(128))]

    /// The other camera flies and spins, so the shorter way round changes sides on the way.
    #[test]
    fn a_blend_ends_on_the_live_pose_and_never_flips_or_rolls(
        start in point(20.0), velocity in point(5.0), yaw in -PI..PI, spin in -1f32..1.0, pitch in -PI / 2.0..1.0, leaves: bool,
    ) {
        let other = |time: f32| pose(start + velocity * time, yaw + spin * time, pitch);
        let destination = if leaves { Destination::Other } else { Destination::Own };
        let shots = same_at_both_rates(1e-3, 1e-3, |fps| {
            let mut rig = placed(|_| {});
            rig.start_blend(destination, other(0.0), 1.0, None);
            rig.step(&CameraFrame { other_camera: Some(other(0.0)), ..frame(Vec3A::ZERO, 0.0) }, None);
            let shots = film(&mut rig, 1.0, fps, |rig, frame, time| {
                assert_eq!(rig.take_finished_blend(), None);
                frame.other_camera = Some(other(time));
            });
            assert_eq!(rig.take_finished_blend(), Some(destination));
            shots
        });
        let (theirs, ours) = if leaves { (143, 0) } else { (0, 143) };
        prop_assert!(shots[theirs].position.abs_diff_eq(other((theirs + 1) as f32 / 144.0).position, 0.01));
        prop_assert!(shots[ours].position.abs_diff_eq(OWN, 0.01));
        prop_assert!((shots[theirs].fov_scale - 0.4).abs() < 1e-3 && (shots[71].fov_scale - 0.7).abs() < 1e-3);
        prop_assert!(shots[71].position.abs_diff_eq(OWN.midpoint(other(0.5).position), 1e-3));
        prop_assert!(shots.iter().all(|shot| (shot.rotation * Vec3A::X).y.abs() < 1e-3));
        prop_assert!(shots.windows(2).all(|pair| pair[0].rotation.angle_between(pair[1].rotation) < 0.06));
    }

    #[test]
    fn blends_that_interrupt_each_other_keep_their_speed(blends in vec((point(10.0), -PI..PI, any::<bool>(), 0.1f32..0.9), 2..8)) {
        let (mut rig, mut shots) = (placed(|_| {}), Vec::new());
        for (position, yaw, leaves, seconds) in blends {
            let other = pose(position, yaw, -0.5);
            rig.start_blend(if leaves { Destination::Other } else { Destination::Own }, other, 1.0, None);
            let more = watch(&mut rig, seconds, Some(other));
            if let [.., before, last] = &shots[..] {
                let change = |of: fn(&Shot) -> Vec3A| (of(&more[0]) - of(last) * 2.0 + of(before)).length();
                prop_assert!(change(|shot| shot.position) < 0.05 && change(forward) < 0.01);
                prop_assert!((last.fov_scale - more[0].fov_scale).abs() < 0.01);
            }
            shots.extend(more);
        }
    }

    #[test]
    fn the_near_plane_is_in_nothing_on_the_way(balls in vec((point(6.0), 0.1f32..1.5), 1..14), position in point(8.0)) {
        let is_beside = |ball: &(Vec3A, f32)| [PIVOT, position].iter().all(|end| end.distance(ball.0) > ball.1 + 0.3);
        let mut world = Balls(balls.into_iter().filter(is_beside).collect());
        let shots = fly(&mut placed(|_| {}), pose(position, 0.0, 0.0), &mut world);
        prop_assert!(shots.iter().all(|shot| world.clearance_along(shot.position, shot.position) >= NEAR_PLANE_RADIUS - 1e-3));
        prop_assert_eq!(shots[59].position, position);
    }
}

#[test]
fn it_goes_smoothly_round_a_pillar_and_round_the_players_head() {
    let pillar = (Vec3A::new(5.8, 1.5, 5.0), 1.0);
    let shots = fly(&mut placed(|_| {}), still(), &mut Balls(vec![pillar]));
    assert!(shots.iter().all(|shot| shot.position.distance(pillar.0) > 1.1) && longest_step(&shots) < 0.3);
    let reverse_shot = pose(PIVOT * 2.0 - OWN, PI, 0.0);
    let shots = fly(&mut placed(|_| {}), reverse_shot, &mut Balls(Vec::new()));
    assert!(shots.iter().all(|shot| shot.position.distance(PIVOT) > 0.59) && longest_step(&shots) < 0.3);
}

#[test]
fn with_the_other_camera_gone_it_ends_on_its_own_view() {
    for destination in [Destination::Own, Destination::Other] {
        let mut rig = placed(|_| {});
        rig.start_blend(destination, still(), 1.0, None);
        let shots = [watch(&mut rig, 0.5, Some(still())), watch(&mut rig, 0.5, None)].concat();
        assert!(longest_step(&shots) < 0.26);
        assert_eq!((rig.take_finished_blend(), shots[59].position), (Some(Destination::Own), OWN));
    }
}

#[test]
fn a_pause_changes_nothing_unless_the_other_camera_went_on() {
    let paused = |then: Pose| {
        let mut rig = placed(|_| {});
        rig.start_blend(Destination::Other, still(), 1.0, None);
        let before = watch(&mut rig, 0.5, Some(still()));
        rig.note_pause();
        [before, watch(&mut rig, 0.5, Some(then))].concat()
    };
    assert!((paused(still())[44].position.x - 0.8 - 8.4375).abs() < 1e-3);
    let moved = pose(Vec3A::new(10.8, 6.5, 5.0), 0.0, 0.0);
    let shots = paused(moved);
    assert!(longest_step(&shots[29..31]) < 0.05 && shots[59].position == moved.position);
}

#[test]
fn a_respawn_on_the_way_does_not_jump_the_picture() {
    let mut rig = placed(|_| {});
    rig.start_blend(Destination::Own, still(), 1.0, None);
    let shots = film(&mut rig, 1.0, 60, |_, frame, time| {
        (frame.other_camera, frame.target) =
            (Some(still()), Some(Vec3A::Z * if time > 0.501 { 15.0 } else { 0.0 }));
    });
    assert!(longest_step(&shots) < 0.85 && shots[59].position == OWN + Vec3A::Z * 15.0);
}

#[test]
fn shake_dies_away_into_the_other_camera() {
    let mut rig = placed(|rig| rig.config.shake_decay = 0.0);
    rig.add_shake(1.0);
    rig.start_blend(Destination::Other, still(), 1.0, None);
    let shots = watch(&mut rig, 1.0, Some(still()));
    assert!(shots[..10].iter().any(|shot| shot.shake.angle_between(Quat::IDENTITY) > 0.02));
    assert_eq!(shots[59].rotation, still().rotation);
}
