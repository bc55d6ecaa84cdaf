//! What the layer and the picker need to know of a chase camera.

use glam::Vec3A;
use godot::classes::Camera3D;
use godot::prelude::*;

use super::ShoulderChaseCamera;
use super::target::followed_by;
use crate::support::Roster;

thread_local! {
    pub(super) static CAMERAS: Roster<ShoulderChaseCamera> = const { Roster::new() };
}

/// The player, as a chase camera has them.
pub struct Subject {
    pub pivot: Vec3A,
    pub target: Option<Gd<Node3D>>,
}

impl Subject {
    /// None for any other kind of camera.
    pub fn of(camera: &Gd<Camera3D>) -> Option<Self> {
        let chase = camera.clone().try_cast::<ShoulderChaseCamera>().ok()?;
        let state = &chase.bind().state;
        Some(Self { pivot: state.shot.pivot, target: followed_by(camera, &state.target) })
    }
}

/// A chase camera that was saved in the same scene as `node`. Of several, the current one.
pub fn chase_camera_of_scene(node: &Node) -> Option<Gd<Camera3D>> {
    let scene = node.get_owner()?;
    let cameras = CAMERAS.with(Roster::members).map(Gd::upcast::<Camera3D>);
    let in_scene = cameras.filter(|camera| {
        camera.get_owner().as_ref() == Some(&scene) || camera.instance_id() == scene.instance_id()
    });
    in_scene.min_by_key(|camera| !camera.is_current())
}
