use glam::{Vec2, Vec3A};
use proptest::prelude::*;
use sightline_core::focus::{Effect, LockPoint, NodeId};

use crate::common::seeded;
use crate::stage::{LOCK, STEP, Stage};

/// With the player 5 m ahead of the camera.
fn third_person() -> Stage {
    let mut stage = Stage::new();
    stage.head = Vec3A::new(-0.8, 0.0, -5.0);
    stage
}

fn lock(stage: &mut Stage) -> Option<NodeId> {
    stage.picker.unlock();
    stage.play(STEP);
    stage.press(LOCK);
    stage.picker.focus().filter(|_| stage.picker.is_locked())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_enemy_in_reach_is_meant_unless_the_crosshair_is_on_a_far_one(near_x in 0.5f32..2.5, far_x in -2f32..-0.4, far_z in -30f32..-20.0) {
        let mut stage = third_person();
        stage.head.x = 0.8;
        let (near, far) = (stage.add_character(near_x, -6.8), stage.add_character(far_x, far_z));
        prop_assert_eq!(lock(&mut stage), Some(near));
        stage.forward = Vec3A::new(far_x, 0.0, far_z);
        prop_assert_eq!(lock(&mut stage), Some(far));
    }

    /// Some are behind the player, and some behind each other.
    #[test]
    fn flicks_reach_every_enemy_in_the_picture_in_turn(depths in proptest::collection::vec(2f32..25.0, 2..9)) {
        let mut stage = third_person();
        let across = |index: usize| index as f32 * 0.3 - 1.2;
        let enemies = Vec::from_iter(depths.iter().enumerate().map(|(index, depth)| stage.add_character(across(index) * depth * 0.7, -depth)));
        prop_assert!(stage.look(|picker, query| picker.lock_onto(query, enemies[0], None)));
        let mut reached = vec![enemies[0]];
        while stage.look(|picker, query| picker.cycle(query, Vec2::X)) {
            reached.extend(stage.picker.focus());
        }
        prop_assert_eq!(reached, enemies);
    }
}

#[test]
fn each_change_is_told_once() {
    let mut stage = third_person();
    let (first, second) = (stage.add_character(0.0, -9.0), stage.add_character(3.0, -9.0));
    let head = NodeId(99);
    stage.thing(second).points.push(LockPoint { node: head, position: Vec3A::new(3.0, 0.5, -9.0) });
    lock(&mut stage);
    stage.play(0.5);
    stage.look(|picker, query| picker.cycle(query, Vec2::X));
    stage.play(0.5);
    stage.thing(second).points.clear();
    stage.play(0.5);
    stage.picker.unlock();
    stage.picker.unlock();
    let expected = [
        Effect::FocusChanged { current: Some(first), previous: None },
        Effect::LockChanged(Some(first)),
        Effect::FocusChanged { current: Some(second), previous: Some(first) },
        Effect::LockChanged(Some(head)),
        Effect::LockChanged(Some(second)),
        Effect::LockChanged(None),
    ];
    assert_eq!(stage.effects(), expected);
}

#[test]
fn only_scenery_ends_a_lock_and_its_grace_time_stands_still_while_the_player_is_away() {
    let mut stage = third_person();
    let archer = stage.add_character(0.0, -15.0);
    lock(&mut stage);
    stage.add_character(-0.7, -5.6);
    assert_eq!(stage.play(3.0), Some(archer));
    stage.add_wall(-10.0);
    stage.play(0.8);
    (0..600).for_each(|_| stage.picker.stand_by(STEP));
    stage.play(0.1);
    assert!(stage.picker.is_locked());
    stage.play(0.2);
    assert!(!stage.picker.is_locked());
}

#[test]
fn after_a_kill_it_goes_to_the_near_enemy_and_not_to_the_one_that_stood_behind() {
    let mut stage = third_person();
    stage.config.lock_next_on_loss = true;
    let [first, _, beside] =
        [(0.0, -7.0), (0.0, -28.0), (-2.5, -6.0)].map(|(x, z)| stage.add_character(x, z));
    assert_eq!(lock(&mut stage), Some(first));
    stage.thing(first).is_candidate = false;
    assert_eq!(stage.play(STEP), Some(beside));
}

#[test]
fn one_behind_the_player_is_locked_only_if_none_is_ahead() {
    let mut stage = third_person();
    let behind = stage.add_character(0.6, -3.0);
    assert_eq!(lock(&mut stage), Some(behind));
    let ahead = stage.add_character(-6.0, -20.0);
    assert_eq!(lock(&mut stage), Some(ahead));
}

#[test]
fn a_named_enemy_need_only_be_in_reach() {
    let mut stage = third_person();
    let [behind, far] = [10.0, 40.0].map(|z| stage.add_character(0.0, z));
    let results = [(behind, None), (far, None), (behind, Some(far))]
        .map(|(enemy, point)| stage.look(|picker, query| picker.lock_onto(query, enemy, point)));
    assert_eq!((results, stage.play(2.0)), ([true, false, false], Some(behind)));
}
