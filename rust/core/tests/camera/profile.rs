use glam::{EulerRot, Vec2, Vec3A};
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::camera::{Profile, ResetMode, Rig};

use crate::common::seeded;
use crate::{PIVOT, film, placed, play, same_at_both_rates};

fn wear(rig: &mut Rig, id: i64, profile: Profile, weight: f32) {
    rig.profiles.set_weight(id, weight);
    rig.profiles.describe(id, profile);
}

fn far() -> Profile {
    Profile { distance_scale: 2.0, blend_time: 1.0, ..Profile::default() }
}

prop_compose! {
    fn profile()(
        scales in [0.2f32..2.0, 0.0..2.0, 0.5..1.5], max_distance in prop_oneof![Just(0f32), 0.5f32..8.0],
        pivot_height_offset in -1f32..1.0, roll in -0.5f32..0.5, min_pitch in -1.5f32..0.2, max_pitch in -0.2f32..1.5,
        blend_time in 0f32..1.0,
    ) -> Profile {
        let [distance_scale, shoulder_scale, fov_scale] = scales;
        Profile {
            distance_scale, shoulder_scale, fov_scale, max_distance, pivot_height_offset, roll, min_pitch, max_pitch,
            blend_time, ..Profile::default()
        }
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn scales_multiply_offsets_add_and_caps_narrow(profiles in vec(profile(), 1..5)) {
        let mut rig = placed(|_| {});
        (0..).zip(&profiles).for_each(|(id, &profile)| wear(&mut rig, id, Profile { min_pitch: -1.0, max_pitch: 1.0, ..profile }, 1.0));
        let shot = play(&mut rig, 1.0, 10);
        let each = |value: fn(&Profile) -> f32| profiles.iter().map(value);
        let scaled = 5.0 * each(|it| it.distance_scale).product::<f32>();
        let expected = Vec3A::new(
            0.8 * each(|it| it.shoulder_scale).product::<f32>(),
            1.5 + each(|it| it.pivot_height_offset).sum::<f32>(),
            each(|it| it.max_distance).filter(|&cap| cap > 0.0).fold(scaled, f32::min),
        );
        prop_assert!(shot.position.abs_diff_eq(expected, 1e-4), "{} for {expected}", shot.position);
        prop_assert!((shot.fov_scale - each(|it| it.fov_scale).product::<f32>()).abs() < 1e-5);
        prop_assert!((shot.rotation.to_euler(EulerRot::YXZ).2 - each(|it| it.roll).sum::<f32>()).abs() < 1e-4);
    }

    #[test]
    fn neither_order_nor_frame_rate_matters_and_all_is_given_back(
        profiles in vec((profile(), 0f32..=1.0), 2..5), pitch in -1.3f32..1.0, aiming: bool,
    ) {
        same_at_both_rates(1e-3, 1e-3, |fps| {
            let mut rig = placed(|rig| rig.intent.pitch = pitch);
            let before = play(&mut rig, 0.0, 1);
            let mut order: Vec<_> = (0..).zip(&profiles).collect();
            if fps == 30 {
                order.reverse();
            }
            order.iter().for_each(|&(id, &(profile, weight))| wear(&mut rig, id, profile, weight));
            rig.intent.aiming = aiming;
            let mut shots = film(&mut rig, 0.5, fps, |_, _, _| {});
            assert_eq!((rig.intent.pitch, rig.intent.distance), (pitch, 5.0));
            order.iter().for_each(|&(id, _)| rig.profiles.remove(id));
            rig.intent.aiming = false;
            shots.extend(film(&mut rig, 1.0, fps, |_, _, _| {}));
            assert_eq!((rig.shot().position, rig.shot().rotation, rig.shot().fov_scale), (before.position, before.rotation, 1.0));
            assert!(!rig.profiles.describe(0, far()), "it is let go of");
            shots
        });
    }
}

#[test]
fn one_that_is_removed_half_way_turns_back_from_there() {
    let mut rig = placed(|_| {});
    wear(&mut rig, 1, far(), 1.0);
    assert!((play(&mut rig, 0.5, 30).position.z - 7.5).abs() < 1e-3);
    rig.profiles.remove(1);
    assert!(!rig.profiles.has(1));
    let back: Vec<_> = film(&mut rig, 1.0, 60, |_, _, _| {}).iter().map(|shot| shot.position.z).collect();
    assert!(back.is_sorted_by(|a, b| a >= b) && back[0] > 7.49 && back[50] > 5.0 && back[59] == 5.0);
}

#[test]
fn a_weight_that_is_set_in_every_frame_is_kept_up_with() {
    let shots = same_at_both_rates(0.08, 1e-3, |fps| {
        film(&mut placed(|_| {}), 3.0, fps, |rig, _, time| {
            wear(rig, 1, Profile { blend_time: 0.4, ..far() }, time / 3.0)
        })
    });
    let lag_in_seconds = (10.0 - shots.last().unwrap().position.z) / 5.0 * 3.0;
    assert!((0.1..0.4).contains(&lag_in_seconds), "{lag_in_seconds}");
}

#[test]
fn a_script_and_a_zone_do_not_take_away_each_others() {
    let mut rig = placed(|_| {});
    wear(&mut rig, 1, far(), 0.5);
    rig.profiles.set_from_zones([1, 1].into_iter());
    assert_eq!(play(&mut rig, 1.0, 5).position.z, 10.0);
    rig.profiles.set_from_zones(std::iter::empty());
    assert_eq!(play(&mut rig, 1.0, 5).position.z, 7.5);
    rig.profiles.set_from_zones(std::iter::once(1));
    rig.profiles.remove(1);
    assert_eq!(play(&mut rig, 1.0, 5).position.z, 10.0);
}

#[test]
fn first_person_stays_in_the_head_whatever_else_is_on() {
    let mut rig = placed(|rig| (rig.config.look_ahead_time, rig.config.vertical_dead_zone) = (0.5, 1.0));
    wear(&mut rig, 1, Profile { distance_scale: 0.0, shoulder_scale: 0.0, ..Profile::default() }, 1.0);
    wear(&mut rig, 2, far(), 1.0);
    play(&mut rig, 1.0, 1);
    (rig.intent.aiming, rig.config.horizontal_half_life) = (true, 0.2);
    let shots = film(&mut rig, 1.0, 60, |_, frame, time| frame.target = Some(Vec3A::X * 4.0 * time));
    assert!(shots[59].position.abs_diff_eq(PIVOT + Vec3A::X * 4.0, 1e-4));
    assert_eq!((shots[59].target_fade, shots[59].fov_scale), (1.0, 0.7));
}

#[test]
fn a_narrowed_pitch_answers_at_once_and_look_scales_multiply() {
    let mut rig = placed(|rig| (rig.intent.pitch, rig.intent.aiming) = (-1.2, true));
    wear(&mut rig, 1, Profile { min_pitch: -0.5, look_scale: 0.5, ..Profile::default() }, 1.0);
    let pitch = |rig: &mut Rig| play(rig, 1.0, 1).rotation.to_euler(EulerRot::YXZ).1;
    assert!((pitch(&mut rig) + 0.5).abs() < 1e-5 && (rig.sensitivity() - 0.3).abs() < 1e-6);
    rig.orbit(Vec2::new(0.0, -0.1));
    assert!((pitch(&mut rig) + 0.4).abs() < 1e-5);
}

#[test]
fn one_can_hold_resets_back() {
    let mut rig = placed(|rig| (rig.config.reset_mode, rig.intent.yaw) = (ResetMode::Cardinal, 0.5));
    wear(&mut rig, 1, Profile { suspend_reset: true, ..Profile::default() }, 1.0);
    play(&mut rig, 5.0, 50);
    assert_eq!(rig.intent.yaw, 0.5);
    rig.profiles.remove(1);
    play(&mut rig, 5.0, 50);
    assert_eq!(rig.intent.yaw, 0.0);
}
