use std::collections::HashSet;

use glam::Vec3A;
use proptest::prelude::*;
use sightline_core::focus::{Effect, NodeId};
use sightline_core::input::Kind;

use crate::common::seeded;
use crate::stage::{ALSO_USE, LOCK, STEP, Stage, USE};

/// A focused chest with lines of these hold times.
fn chest<const N: usize>(hold_times: [f32; N]) -> (Stage, NodeId, [NodeId; N]) {
    let mut stage = Stage::new();
    let chest = stage.add([0.0, -0.8, -3.0], [0.9, 0.6, 0.5]);
    let lines = hold_times.map(|time| stage.add_line(chest, time));
    stage.play(STEP);
    stage.effects();
    (stage, chest, lines)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_hold_ends_exactly_once(acts in proptest::collection::vec((0..16u8, 0..3i64), 200)) {
        let mut stage = Stage::new();
        for (x, hold_times) in [(-2.0, &[0.2][..]), (0.0, &[0.0, 0.4]), (2.0, &[0.1, 0.3])] {
            let thing = stage.add([x, 0.0, -3.0], [1.0; 3]);
            hold_times.iter().for_each(|&time| _ = stage.add_line(thing, time));
        }
        for (act, choice) in acts {
            let (key, thing) = (if choice == 0 { ALSO_USE } else { USE }, NodeId(choice));
            match act {
                0..=2 => stage.press(key),
                3 => stage.release(key),
                4 => stage.forward = stage.thing(thing).aabb.centre,
                5 => stage.thing(thing).offers[0].is_available ^= true,
                6 => stage.thing(thing).is_candidate ^= true,
                7 => stage.observe(Kind::FocusLost),
                8 => _ = stage.picker.interact(None),
                9 => stage.picker.stand_by(STEP),
                10 => stage.press(LOCK),
                11 => stage.config.hold_scale = choice as f32,
                _ => _ = stage.play(0.1),
            }
        }
        stage.picker.let_go(STEP);
        let (mut held, mut offered) = (None, HashSet::new());
        for effect in stage.effects() {
            match effect {
                Effect::HoldStarted(line) => prop_assert!(held.replace(line).is_none() && offered.contains(&line)),
                Effect::HoldCanceled(line) => prop_assert_eq!(held.take(), Some(line)),
                Effect::Activated(line) => {
                    prop_assert!(offered.contains(&line));
                    held.take_if(|held| *held == line);
                }
                Effect::Offered(line) => prop_assert!(offered.insert(line)),
                Effect::Withdrawn(line) => prop_assert!(offered.remove(&line) && held != Some(line)),
                _ => {}
            }
        }
        prop_assert!(held.is_none() && offered.is_empty());
    }

    #[test]
    fn a_hold_ends_in_the_frame_that_reaches_its_scaled_time(frames in 1u16..300, fps in 30f32..240.0, scale in 0.1f32..3.0) {
        let (mut stage, _, [line]) = chest([f32::from(frames) / fps / scale]);
        stage.config.hold_scale = scale;
        stage.press(USE);
        for frame in 1..frames {
            stage.update(1.0 / fps, 1.0 / fps);
            prop_assert!((stage.picker.hold().unwrap().1 - f32::from(frame) / f32::from(frames)).abs() < 1e-3);
        }
        stage.update(1.0 / fps, 1.0 / fps);
        prop_assert_eq!(stage.effects(), [Effect::HoldStarted(line), Effect::Activated(line)]);
    }

    #[test]
    fn a_tap_is_a_quarter_of_a_real_second(frames in 0u16..30, time_scale in prop_oneof![Just(0.0), 0f32..10.0], hold_scale in 0f32..1.0) {
        prop_assume!(frames != 15);
        let (mut stage, _, [tap, _]) = chest([0.0, 0.5]);
        stage.config.hold_scale = hold_scale;
        stage.press(USE);
        (0..frames).for_each(|_| _ = stage.update(STEP * time_scale, STEP));
        stage.release(USE);
        prop_assert_eq!(stage.effects().contains(&Effect::Activated(tap)), frames < 15);
    }
}

#[test]
fn a_long_hold_takes_its_time_in_short_steps() {
    let (mut stage, ..) = chest([600.0]);
    stage.config.line_of_sight_enabled = false;
    stage.press(USE);
    let steps =
        (1..).find(|_| stage.update(1.0 / 360.0, 1.0 / 360.0).is_none() || stage.picker.hold().is_none());
    assert_eq!(steps, Some(600 * 360));
}

#[test]
fn with_no_hold_time_left_a_hold_is_a_press_unless_a_tap_shares_its_key() {
    let (mut stage, _, [line]) = chest([2.0]);
    stage.config.hold_scale = 0.0;
    stage.press(USE);
    assert_eq!(stage.effects(), [Effect::Activated(line)]);

    let (mut stage, _, [_, line]) = chest([0.0, 2.0]);
    stage.config.hold_scale = 0.0;
    stage.press(USE);
    stage.play(0.25);
    assert_eq!(stage.effects(), [Effect::HoldStarted(line)]);
    stage.play(0.1);
    assert_eq!(stage.effects(), [Effect::Activated(line)]);
}

#[test]
fn a_line_that_is_not_available_refuses_unless_another_has_its_key() {
    let (mut stage, thing, [tap, hold]) = chest([0.0, 1.0]);
    for (available, expected) in [
        ([false, false], &[Effect::Refused(tap)][..]),
        ([true, false], &[Effect::Activated(tap)]),
        ([false, true], &[Effect::HoldStarted(hold), Effect::HoldCanceled(hold), Effect::Refused(tap)]),
    ] {
        stage.thing(thing).offers.iter_mut().zip(available).for_each(|(offer, is)| offer.is_available = is);
        stage.play(STEP);
        stage.press(USE);
        stage.release(USE);
        assert_eq!(stage.effects(), expected);
        assert_eq!(stage.picker.interact(Some(tap)), available[0]);
        stage.effects();
    }
}

#[test]
fn a_passer_by_does_not_take_a_hold_but_the_players_own_turn_does() {
    for z in [-1.5, -5.0] {
        let (mut stage, chest, [line]) = chest([1.0]);
        stage.press(USE);
        let friend = stage.add_character(0.0, z);
        assert_eq!(stage.play(0.9), Some(chest));
        assert_eq!(stage.play(0.2), Some(friend), "once it is over");
        assert!(stage.effects().contains(&Effect::Activated(line)));
    }
    let (mut stage, _, [line]) = chest([1.0]);
    let other = stage.add([1.5, 0.0, -3.0], [0.5; 3]);
    stage.press(USE);
    assert_eq!(stage.aim_at(Vec3A::new(1.5, 0.0, -3.0)), Some(other));
    assert!(stage.effects().contains(&Effect::HoldCanceled(line)));
}
