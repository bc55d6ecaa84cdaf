mod common;

use proptest::prelude::*;
use sightline_core::turns::Turns;

proptest! {
    #![proptest_config(common::seeded(64))]

    #[test]
    fn each_of_a_crowd_has_a_turn_in_any_tenth_of_a_second(count in 1..3000usize, fps in 50..500usize, skipped in 0..40) {
        let (mut turns, delta) = (Turns::default(), 1.0 / fps as f32);
        for _ in 0..skipped {
            turns.take(count, 100, delta);
        }
        let mut had_turn = vec![false; count];
        for _ in 0..fps / 10 {
            let turn = turns.take(count, 100, delta);
            let mut due = Vec::from_iter(turn.indices());
            due.sort();
            prop_assert_eq!(&due, &Vec::from_iter((0..count).filter(|&index| turn.has(index))));
            let most = if count <= 100 { count } else { count / 4 + 1 };
            prop_assert!(due.len() <= most && (count > 100 || turn.is_whole()));
            due.into_iter().for_each(|index| had_turn[index] = true);
        }
        prop_assert!(had_turn.into_iter().all(|had| had));
    }
}
