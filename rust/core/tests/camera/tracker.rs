use glam::Vec3A;
use sightline_core::camera::{CameraFrame, Rig, Sighting, TargetTracker};

const STEP: f32 = 1.0 / 60.0;

fn at(x: f32, rendered: f32) -> Option<Sighting> {
    Some(Sighting { id: 1, position: Vec3A::X * x, rendered: Vec3A::X * rendered, is_interpolated: true })
}

/// What the camera is told of a target that was at `start` as the frame began, a quarter of the way to the next tick.
fn tracked(start: Option<Sighting>, now: Option<Sighting>) -> (Option<f32>, bool) {
    let (mut tracker, mut rig) = (TargetTracker::default(), Rig::default());
    let first = tracker.read(start, &mut rig, STEP, None);
    rig.step(&CameraFrame { half_picture: glam::Vec2::ONE, ..first }, None);
    tracker.begin_frame(start);
    let frame = tracker.read(now, &mut rig, STEP, Some(0.25));
    (frame.target.map(|target| target.x), rig.is_cut_due())
}

#[test]
fn the_camera_follows_what_will_be_drawn() {
    assert_eq!(tracked(at(1.0, 0.5), at(1.0, 0.5)), (Some(0.5), false));
    assert_eq!(
        tracked(at(1.0, 0.5), at(2.0, 0.5)),
        (Some(0.75), false),
        "a move in this frame is interpolated too"
    );
    assert_eq!(tracked(at(1.0, 0.5), at(500.0, 0.5)).0, Some(500.0), "a teleport is not");
    assert_eq!(tracked(at(1.0, 0.5), at(1.0, f32::NAN)).0, None);
}

#[test]
fn a_new_target_is_a_cut() {
    assert_eq!(
        tracked(at(1.0, 1.0), at(1.0, 1.0).map(|other| Sighting { id: 2, ..other })),
        (Some(1.0), true)
    );
}
