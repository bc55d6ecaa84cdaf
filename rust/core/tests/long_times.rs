//! A day's worth of short steps adds up to a day.

use glam::{Quat, Vec3A};
use sightline_core::camera::{CameraFrame, Destination, Pose, Rig};
use sightline_core::geometry::Level;
use sightline_core::layer::Layer;

/// The seconds after which `step` first returns true.
fn time_until(fps: u32, most: f32, mut step: impl FnMut(f32) -> bool) -> f64 {
    let steps = (1..=(f64::from(most) * 1.1 * f64::from(fps)) as u64).find(|_| step(1.0 / fps as f32));
    steps.map_or(f64::INFINITY, |steps| steps as f64 / f64::from(fps))
}

#[track_caller]
fn assert_takes(seconds: f32, fps: u32, step: impl FnMut(f32) -> bool) {
    let taken = time_until(fps, seconds, step);
    assert!((taken - f64::from(seconds)).abs() < 0.02, "{seconds} s took {taken} at {fps} fps");
}

#[test]
fn a_lifetime() {
    let frame = sightline_core::view::Frame {
        view: None,
        size: glam::Vec2::ONE,
        distance_origin: Vec3A::ZERO,
        feet: Vec3A::ZERO,
        level: Level::default(),
        edge_margin: 0.0,
        marker_scale: 1.0,
        keep_out: &[],
        max_shown: 0,
        is_hidden: false,
        delta: 0.0,
    };
    for (seconds, fps) in [(3600.0, 144), (86_400.0, 60)] {
        let mut layer = Layer::default();
        layer.markers.set_style(0, sightline_core::marker::Style { lifetime: seconds, ..Default::default() });
        layer.add(());
        assert_takes(seconds, fps, |delta| {
            layer.update(&frame, delta);
            !layer.expired.is_empty()
        });
    }
}

#[test]
fn a_resets_delay() {
    let mut rig = Rig::default();
    (rig.intent.yaw, rig.config.reset_delay) = (0.5, 3600.0);
    assert_takes(3600.0, 144, |delta| {
        rig.step(&CameraFrame { delta, ..CameraFrame::default() }, None);
        rig.is_resetting()
    });
}

#[test]
fn a_blend() {
    let (mut rig, other) =
        (Rig::default(), Pose { position: Vec3A::X, rotation: Quat::IDENTITY, fov: 75.0, up: Vec3A::Y });
    rig.start_blend(Destination::Other, other, 3600.0, None);
    assert_takes(3600.0, 144, |delta| {
        rig.step(
            &CameraFrame { delta, fov: 75.0, other_camera: Some(other), ..CameraFrame::default() },
            None,
        );
        rig.take_finished_blend().is_some()
    });
}
