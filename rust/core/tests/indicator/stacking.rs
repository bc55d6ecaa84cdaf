use glam::{Vec2, Vec3Swizzles};
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::draw::{Sheet, Stacking};
use sightline_core::geometry::Rect;

use crate::common::{SIZE, point, seeded};

fn levels(labels: &[Rect]) -> Vec<u32> {
    let mut stacking = Stacking::default();
    stacking.reset(SIZE);
    labels.iter().map(|&label| stacking.add(label)).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn sheets_are_drawn_by_level_and_then_by_pass(
        level in prop_oneof![0u32..70, 0u32..250_000], pass in 0u32..30, textures: [u32; 2], colors in [point(1.0), point(1.0)],
    ) {
        let index = |level, pass, which: usize| Sheet::new(pass, textures[which]).draw_index(level, colors[which].extend(1.0));
        prop_assert!(index(level, pass, 0) < index(level, pass + 1, 1));
        prop_assert!(index(level, 500, 0) < index(level + 1, 0, 1));
    }

    #[test]
    fn a_nearer_label_is_above_every_one_that_it_touches(labels in vec((point(900.0), point(200.0)), 1..600)) {
        let labels: Vec<_> = labels.iter().map(|(corner, size)| Rect::new(corner.xy() + SIZE * 0.5, size.xy().abs())).collect();
        let levels = levels(&labels);
        for (near, label) in labels.iter().enumerate() {
            prop_assert!((0..near).all(|far| label.gap(labels[far]) >= 0.0 || levels[near] > levels[far]));
        }
    }
}

#[test]
fn labels_that_are_apart_share_one_level_however_close() {
    let size = Vec2::new(40.0, 24.0);
    let at = |number: i32| Rect::new(Vec2::new((number % 32) as f32, (number / 32) as f32) * size, size);
    assert_eq!(levels(&(0..960).map(|number| at(number * 7 % 960)).collect::<Vec<_>>()), [0; 960]);
}

#[test]
fn a_level_is_no_higher_than_it_must_be() {
    let at = |x: f32| Rect::new(Vec2::new(x, 300.0), Vec2::splat(20.0));
    assert_eq!(levels(&[100.0, 110.0, 125.0, 85.0, 500.0].map(at)), [0, 1, 2, 1, 0]);
}
