//! Cameras and seeded generators for the geometry, marker and focus tests.

#![allow(dead_code, reason = "each test program uses a part of this")]

use glam::{Affine2, Affine3A, EulerRot, Quat, Vec2, Vec3, Vec3A};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sightline_core::geometry::{Aabb, Lens, LensKind, OrientedBox, View};

pub const SIZE: Vec2 = Vec2::new(1280.0, 720.0);

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn lens(kind: LensKind) -> Lens {
    Lens { kind, near: 0.05, keep_width: false, aspect: SIZE.x / SIZE.y }
}

/// With a vertical field of view of 90°, a point is 360 px from the middle for each metre over its depth.
pub fn square_lens() -> Lens {
    lens(LensKind::Perspective { fov: 90f32.to_radians() })
}

pub fn view(pose: Affine3A, lens: Lens) -> View {
    View::new(&pose, lens, Affine2::from_scale(SIZE)).unwrap()
}

pub fn point(reach: f32) -> impl Strategy<Value = Vec3A> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(Vec3A::from_array)
}

pub fn pose(reach: f32) -> impl Strategy<Value = Affine3A> {
    (point(3.0), point(reach)).prop_map(|(angles, position)| {
        let rotation = Quat::from_euler(EulerRot::YXZ, angles.x, angles.y, angles.z);
        Affine3A::from_rotation_translation(rotation, Vec3::from(position))
    })
}

pub fn oriented_box(reach: f32) -> impl Strategy<Value = OrientedBox> {
    (pose(reach), point(1.5)).prop_map(|(frame, half)| OrientedBox {
        frame,
        local: Aabb { centre: Vec3A::ZERO, half: half.abs() },
    })
}

/// A grid of points over the six faces.
pub fn surface_points(bounds: &OrientedBox, steps: usize) -> impl Iterator<Item = Vec3A> {
    (0..6 * (steps + 1).pow(2)).map(move |number| {
        let (face, cell) = (number % 6, number / 6);
        let mut shares = [
            (face / 3) as f32,
            (cell % (steps + 1)) as f32 / steps as f32,
            (cell / (steps + 1)) as f32 / steps as f32,
        ];
        shares.rotate_right(face % 3);
        bounds.frame.transform_point3a(bounds.local.point_at(Vec3A::from_array(shares)))
    })
}
