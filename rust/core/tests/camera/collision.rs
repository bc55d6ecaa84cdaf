use std::f32::consts::PI;

use glam::{Vec2, Vec3A};
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::camera::Rig;

use crate::balls::Balls;
use crate::common::{point, seeded};
use crate::{NEAR_PLANE_RADIUS, PIVOT, frame};

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_near_plane_is_clear_and_in_sight_wherever_it_fits(
        balls in vec((point(4.0), 0.1f32..1.5), 1..12),
        velocity in point(3.0), yaw in -PI..PI, turn in [-6f32..6.0, -1f32..1.0],
        half_life in prop_oneof![Just(0.0f32), 0.0f32..0.3], thin_width in prop_oneof![Just(0.0f32), Just(0.6)],
    ) {
        let mut world = Balls(balls);
        let mut rig = Rig::default();
        // With no height, the pivot is the target, and no ceiling lowers it.
        (rig.intent.yaw, rig.config.pivot_height, rig.config.horizontal_half_life) = (yaw, 0.0, half_life);
        rig.config.thin_obstacle_width = thin_width;
        let wide = Balls(world.0.iter().copied().filter(|&(_, radius)| radius * 2.0 > thin_width * 1.05).collect());
        for step in 0..120 {
            let pivot = velocity * step as f32 / 60.0;
            rig.orbit(Vec2::from(turn) / 60.0);
            let camera = rig.step(&frame(pivot, 1.0 / 60.0), Some(&mut world)).position;
            // The tightest probe's skins take up a centimetre.
            if world.clearance_along(pivot, pivot) >= NEAR_PLANE_RADIUS + 0.01 {
                prop_assert!(world.clearance_along(camera, camera) >= NEAR_PLANE_RADIUS - 1e-3, "step {step}");
                for corner in Vec3A::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                    let clearance = wide.clearance_along(pivot, camera + corner * NEAR_PLANE_RADIUS);
                    prop_assert!(clearance > -1e-3, "step {step}");
                }
            }
        }
    }

    #[test]
    fn the_way_out_is_the_same_at_any_frame_rate(tenths in 1u32..8, steps_per_tenth in 2u32..30) {
        let reach_after = |steps_per_tenth: u32| {
            let mut rig = Rig::default();
            rig.step(&frame(Vec3A::ZERO, 0.0), Some(&mut Balls(vec![(PIVOT + Vec3A::new(0.8, 0.0, 2.0), 0.5)])));
            let step = frame(Vec3A::ZERO, 0.1 / steps_per_tenth as f32);
            let poses = (0..tenths * steps_per_tenth).map(|_| rig.step(&step, Some(&mut Balls(Vec::new()))));
            poses.last().unwrap().position.distance(PIVOT)
        };
        prop_assert!((reach_after(steps_per_tenth) - reach_after(1)).abs() < 2e-3);
    }
}

#[test]
fn a_step_allocates_nothing() {
    let (mut rig, mut world) = (Rig::default(), Balls(vec![(PIVOT + Vec3A::Z * 2.0, 1.0)]));
    let counts = allocation_counter::measure(|| {
        for _ in 0..100 {
            rig.orbit(Vec2::X * 0.01);
            rig.step(&frame(Vec3A::ZERO, 0.01), Some(&mut world));
        }
    });
    assert_eq!(counts.count_total, 0);
}
