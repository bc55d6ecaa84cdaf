mod balls;
mod blend;
mod collision;
#[path = "../common/mod.rs"]
mod common;
mod follow;
mod gunplay;
mod input;
mod motion;
mod profile;
mod settings;
mod tracker;
mod up;

use glam::{Vec2, Vec3A};
use sightline_core::camera::{CameraFrame, ResetMode, Rig, Shot};

/// Of the default lens at 16:9.
const NEAR_PLANE_RADIUS: f32 = 0.1;
const PIVOT: Vec3A = Vec3A::new(0.0, 1.5, 0.0);

fn frame(target: Vec3A, delta: f32) -> CameraFrame {
    CameraFrame {
        delta,
        target_delta: delta,
        target: Some(target),
        fov: 75.0,
        near_plane_radius: NEAR_PLANE_RADIUS,
        half_picture: Vec2::new(16.0 / 9.0, 1.0) * 37.5f32.to_radians().tan(),
        ..CameraFrame::default()
    }
}

/// Steps a rig whose target stands at the origin.
fn play(rig: &mut Rig, seconds: f32, steps: u32) -> Shot {
    (0..steps).map(|_| rig.step(&frame(Vec3A::ZERO, seconds / steps as f32), None)).last().unwrap()
}

/// A level camera that never resets, in its place behind a target at the origin.
fn placed(set_up: impl FnOnce(&mut Rig)) -> Rig {
    let mut rig = Rig::default();
    (rig.intent.pitch, rig.config.reset_mode) = (0.0, ResetMode::Off);
    set_up(&mut rig);
    play(&mut rig, 0.0, 1);
    rig
}

/// The shot of each step. `script` is given the time at the step's end, and a frame with the target at the origin.
fn film(
    rig: &mut Rig,
    seconds: f32,
    fps: u32,
    mut script: impl FnMut(&mut Rig, &mut CameraFrame, f32),
) -> Vec<Shot> {
    let steps = (1..=(seconds * fps as f32).round() as u32).map(|step| {
        let mut frame = frame(Vec3A::ZERO, 1.0 / fps as f32);
        script(rig, &mut frame, step as f32 / fps as f32);
        rig.step(&frame, None)
    });
    steps.collect()
}

/// Films at 30 and 144 fps, and compares the pictures six times a second, when the two have a frame in common.
/// Returns the second film.
#[track_caller]
fn same_at_both_rates(metres: f32, radians: f32, film_at: impl Fn(u32) -> Vec<Shot>) -> Vec<Shot> {
    let (slow, fast) = (film_at(30), film_at(144));
    assert!(slow.len() >= 5);
    for (sixth, (slow, fast)) in
        slow.iter().skip(4).step_by(5).zip(fast.iter().skip(23).step_by(24)).enumerate()
    {
        let turn = [Vec3A::Y, Vec3A::Z].map(|axis| (slow.rotation * axis).distance(fast.rotation * axis));
        let (gap, turn) = (slow.position.distance(fast.position), turn[0].max(turn[1]));
        assert!(gap < metres && turn < radians, "{gap} m and {turn} rad apart in sixth {sixth}");
        assert!((slow.fov_scale - fast.fov_scale).abs() < radians);
    }
    fast
}

fn forward(shot: &Shot) -> Vec3A {
    shot.rotation * Vec3A::NEG_Z
}

/// The longest way that the camera went in one step.
fn longest_step(shots: &[Shot]) -> f32 {
    shots.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).fold(0.0, f32::max)
}
