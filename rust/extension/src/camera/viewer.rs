//! What the layer and the picker need to know of a chase camera.

use std::cell::RefCell;
use std::collections::HashMap;

use glam::Vec3A;
use godot::classes::{Camera3D, Engine};
use godot::prelude::*;

use super::ShoulderChaseCamera;
use super::target::followed_by;
use crate::binding::Registry;

thread_local! {
    static CAMERAS: Registry<ShoulderChaseCamera> = const { Registry::new() };
    static SCENES: RefCell<Scenes> = RefCell::default();
}

/// The cameras of each scene. No signal tells of a new owner, so they are sorted anew in each frame.
#[derive(Default)]
struct Scenes {
    frame: Option<u64>,
    cameras: HashMap<InstanceId, Vec<InstanceId>>,
}

pub(super) fn note_presence(camera: &Gd<ShoulderChaseCamera>, is_in_tree: bool) {
    CAMERAS.with(|cameras| if is_in_tree { cameras.join(camera) } else { cameras.leave(camera) });
    SCENES.with_borrow_mut(|scenes| scenes.frame = None);
}

/// The player, as a chase camera has them.
pub struct Viewer {
    pub pivot: Vec3A,
    pub target: Option<Gd<Node3D>>,
}

impl Viewer {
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
    let frame = Engine::singleton().get_process_frames();
    SCENES.with_borrow_mut(|scenes| {
        if scenes.frame.replace(frame) != Some(frame) {
            scenes.cameras.clear();
            for camera in CAMERAS.with(Registry::members) {
                let id = camera.instance_id();
                for scene in camera.get_owner().map(|owner| owner.instance_id()).into_iter().chain([id]) {
                    scenes.cameras.entry(scene).or_default().push(id);
                }
            }
        }
        let ids = scenes.cameras.get(&scene.instance_id())?;
        let in_scene = ids.iter().filter_map(|&id| Gd::<Camera3D>::try_from_instance_id(id).ok());
        in_scene.min_by_key(|camera| !camera.is_current())
    })
}
