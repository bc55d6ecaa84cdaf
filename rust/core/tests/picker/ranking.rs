use glam::Vec3A;
use proptest::prelude::*;
use sightline_core::focus::{Aiming, Effect};

use crate::common::seeded;
use crate::stage::{STEP, Stage};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_button_under_the_crosshair_wins_however_small(
        size in 0.005f32..0.3, gap in 0f32..0.5, depth in 1f32..8.0, has_panel: bool,
        order in proptest::collection::vec(0..5usize, 12),
    ) {
        let mut stage = Stage::new();
        let place = |index: usize| [0.0, index as f32 * size * (1.0 + gap), -depth];
        let buttons = [0, 1, 2, 3, 4].map(|index| stage.add(place(index), [size, size, size * 0.01]));
        if has_panel {
            stage.add([0.0, 0.0, -depth - 0.05], [3.0, 6.0, 0.1]);
        }
        for index in order {
            prop_assert_eq!(stage.aim_at(place(index).into()), Some(buttons[index]));
        }
    }

    #[test]
    fn a_trembling_aim_on_an_edge_changes_the_focus_once_at_most(
        offset in -0.3f32..0.3, distance_weight in prop_oneof![Just(0.0), 0f32..0.5], is_on_door: bool,
    ) {
        let mut stage = Stage::new();
        stage.config.distance_weight = distance_weight;
        stage.add([0.1, 0.0, -4.0], [0.2, 0.3, 0.01]);
        if is_on_door {
            stage.add([0.0, 0.0, -4.05], [1.0, 2.0, 0.1]);
        } else {
            stage.add([-0.1, 0.0, -4.0], [0.2, 0.3, 0.01]);
        }
        let aim = |frame: u8| Vec3A::new((offset + 0.08 * (f32::from(frame) * 0.9).sin()).to_radians(), 0.0, -1.0);
        stage.aim_at(aim(0));
        stage.effects();
        (1..90).for_each(|frame| _ = stage.aim_at(aim(frame)));
        let changes = stage.effects().into_iter().filter(|effect| matches!(effect, Effect::FocusChanged { .. }));
prop_assert!(changes.count() <= 1);
    }

    #[test]
    fn by_nearness_the_way_last_walked_decides_between_equals(angle in 0f32..std::f32::consts::TAU, range in 0.6f32..3.0) {
        let mut stage = Stage::new();
        stage.aiming = Aiming::Nearest;
        let way = Vec3A::new(angle.cos(), 0.0, angle.sin());
        let ends = [way, -way].map(|way| stage.add((way * range).into(), [0.2; 3]));
        for (end, way) in ends.into_iter().zip([way, -way]) {
            for steps in [-3.0, -2.0, -1.0, 0.0] {
                stage.head = way * steps * 0.06;
                stage.play(STEP);
            }
            prop_assert_eq!(stage.play(1.0), Some(end));
        }
    }
}

#[test]
fn a_note_wins_over_its_door_only_under_the_crosshair() {
    for distance_weight in [0.0, 0.3] {
        let mut stage = Stage::new();
        (stage.config.distance_weight, stage.head) = (distance_weight, Vec3A::new(-0.8, 0.0, -3.0));
        let door = stage.add([0.0, 0.0, -4.05], [1.0, 2.0, 0.1]);
        let flush = stage.add([0.2, 0.0, -4.002], [0.2, 0.3, 0.004]);
        let seen = [-0.3, 0.2, 0.45].map(|x| stage.aim_at(Vec3A::new(x, 0.0, -4.0)));
        assert_eq!(seen, [door, flush, door].map(Some));
    }
}

#[test]
fn by_nearness_there_is_no_cone_and_only_the_players_sight_counts() {
    let mut stage = Stage::new();
    (stage.aiming, stage.head, stage.config.max_distance) =
        (Aiming::Nearest, Vec3A::new(0.0, 0.0, 10.0), 4.0);
    stage.add_wall(5.0);
    let (near, far) = (stage.add([0.0, -1.4, 11.0], [0.2; 3]), stage.add([0.0, 0.0, 8.5], [0.2; 3]));
    stage.add([0.0, 0.0, 15.0], [0.2; 3]);
    assert_eq!(stage.look(|_, query| query.candidates()), [near, far]);
    stage.add_wall(10.5);
    assert_eq!(stage.play(STEP), Some(far));
}
