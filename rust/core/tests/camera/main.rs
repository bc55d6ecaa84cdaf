mod collision;
#[path = "../common/mod.rs"]
mod common;
mod input;
mod motion;
mod settings;
mod tracker;

use glam::{Vec2, Vec3A};
use sightline_core::camera::{Frame, Rig, Shot};

/// Of the default lens at 16:9.
const NEAR_PLANE_RADIUS: f32 = 0.1;
const PIVOT: Vec3A = Vec3A::new(0.0, 1.5, 0.0);

fn frame(target: Vec3A, delta: f32) -> Frame {
    Frame {
        delta,
        target_delta: delta,
        target: Some(target),
        near_plane_radius: NEAR_PLANE_RADIUS,
        half_picture: Vec2::new(16.0 / 9.0, 1.0) * 37.5f32.to_radians().tan(),
        ..Frame::default()
    }
}

/// Steps a rig whose target stands at the origin.
fn play(rig: &mut Rig, seconds: f32, steps: u32) -> Shot {
    (0..steps).map(|_| rig.step(&frame(Vec3A::ZERO, seconds / steps as f32), None)).last().unwrap()
}
