//! What the layer and the picker need to know of a chase camera.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use glam::Vec3A;
use godot::classes::{Camera3D, Engine};
use godot::prelude::*;

/// A camera that follows a player.
pub trait ChaseCamera {
    /// This runs no script.
    fn viewer(&self) -> Viewer;
    /// For the moment before drawing. Moving the camera may run scripts.
    fn catch_late_changes(&self);
    /// Has it keep out of walls in this frame and the next, even if it is not current. This runs no script.
    fn watch(&self);
}

thread_local! {
    // The main thread ends after the engine, when nothing of the engine's can be dropped.
    static CAMERAS: ManuallyDrop<RefCell<BTreeMap<InstanceId, Rc<dyn ChaseCamera>>>> = ManuallyDrop::default();
    static SCENES: RefCell<Scenes> = RefCell::default();
}

/// The cameras of each scene. No signal tells of a new owner, so they are sorted anew in each frame.
#[derive(Default)]
struct Scenes {
    frame: Option<u64>,
    cameras: HashMap<InstanceId, Vec<InstanceId>>,
}

/// With None, that it has left the tree.
pub fn register_chase_camera(id: InstanceId, camera: Option<Rc<dyn ChaseCamera>>) {
    CAMERAS.with(|cameras| match camera {
        Some(camera) => cameras.borrow_mut().insert(id, camera),
        None => cameras.borrow_mut().remove(&id),
    });
    SCENES.with_borrow_mut(|scenes| scenes.frame = None);
}

/// None for any other kind of camera.
pub fn chase_camera(id: InstanceId) -> Option<Rc<dyn ChaseCamera>> {
    CAMERAS.with(|cameras| cameras.borrow().get(&id).cloned())
}

/// The player, as a chase camera has them.
pub struct Viewer {
    pub pivot: Vec3A,
    pub up: Vec3A,
    pub target: Option<Gd<Node3D>>,
}

impl Viewer {
    /// None for any other kind of camera.
    pub fn of(camera: &Gd<Camera3D>) -> Option<Self> {
        Self::by_id(camera.instance_id_unchecked())
    }

    pub fn by_id(camera: InstanceId) -> Option<Self> {
        chase_camera(camera).map(|chase| chase.viewer())
    }
}

/// A chase camera that was saved in the same scene as `node`. Of several, the current one.
pub fn chase_camera_of_scene(node: &Node) -> Option<Gd<Camera3D>> {
    let scene = node.get_owner()?;
    let frame = Engine::singleton().get_process_frames();
    SCENES.with_borrow_mut(|scenes| {
        if scenes.frame.replace(frame) != Some(frame) {
            scenes.cameras.clear();
            let ids: Vec<_> = CAMERAS.with(|cameras| cameras.borrow().keys().copied().collect());
            for camera in ids.into_iter().filter_map(|id| Gd::<Node>::try_from_instance_id(id).ok()) {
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
