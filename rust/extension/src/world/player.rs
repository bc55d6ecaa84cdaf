//! Who the player is, and what state they are in. The camera, the picker and the layer all ask here.
//!
//! The player is a chase camera's target. For a viewport, that is the chase camera that was last current in it, so
//! the player outlasts a change of camera.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use glam::Vec3A;
use godot::classes::{Camera3D, Engine};
use godot::prelude::*;
use sightline_core::camera::ResetHold;

use super::physics::actor_of;

#[derive(Clone, Copy, PartialEq)]
pub enum PlayState {
    Playing,
    /// Play goes on in a room's own picture.
    UnderFixedCamera,
    /// A cutscene is on, or the game has made another camera current.
    Away,
}

pub struct Player {
    pub camera: Gd<Camera3D>,
    pub target: Option<Gd<Node3D>>,
    pub head: Vec3A,
    pub up: Vec3A,
    /// The last direction that the camera was asked for, if any.
    pub walked: Option<Vec3A>,
    pub state: PlayState,
    /// Whether they are away because of a `blend_to`.
    pub is_in_cutscene: bool,
    /// Whether a room's camera is set, even if this player's picture is not the one on the screen.
    pub has_fixed_camera: bool,
}

impl Player {
    /// A chase camera's own player. None for any other kind of camera.
    pub fn of(camera: &Gd<Camera3D>) -> Option<Self> {
        chase_camera(camera.instance_id_unchecked()).map(|chase| chase.player())
    }

    /// The player of any camera's picture.
    pub fn seen_by(camera: &Gd<Camera3D>) -> Option<Self> {
        Self::of(camera).or_else(|| Some(chase_camera(last_current_beside(camera)?)?.player()))
    }

    /// The character or vehicle that the target is part of.
    pub fn body(&self) -> Option<Gd<Node>> {
        self.target.as_ref().map(|target| actor_of(&target.clone().upcast()))
    }
}

/// A camera that follows a player. Only `catch_late_changes` may run scripts.
pub trait ChaseCamera {
    fn player(&self) -> Player;
    /// For the moment before drawing.
    fn catch_late_changes(&self);
    /// Has it keep out of walls in this frame and the next, even if it is not current.
    fn watch(&self);
    /// Says what a picker needs of the camera's resets, until it says otherwise or is freed.
    fn hold_resets(&self, picker: InstanceId, hold: ResetHold);
    /// Sets its `lock_on_target`. With no `target`, it clears that only if it is still `before`.
    fn follow_lock(&self, target: Option<Gd<Node3D>>, before: Option<InstanceId>);
}

thread_local! {
    // The main thread ends after the engine, when nothing of the engine's can be dropped.
    static CAMERAS: ManuallyDrop<RefCell<BTreeMap<InstanceId, Rc<dyn ChaseCamera>>>> = ManuallyDrop::default();
    /// By viewport.
    static LAST_CURRENT: RefCell<BTreeMap<InstanceId, InstanceId>> = const { RefCell::new(BTreeMap::new()) };
    static SCENES: RefCell<Scenes> = RefCell::default();
}

/// The cameras of each scene. No signal tells of a new owner, so they are sorted anew in each frame.
#[derive(Default)]
struct Scenes {
    frame: Option<u64>,
    cameras: HashMap<InstanceId, Vec<InstanceId>>,
}

/// Records that a camera is in the tree, or with None that it has left.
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

/// For each frame in which a chase camera is current.
pub fn note_current(camera: &Gd<Camera3D>) {
    let Some(viewport) = camera.get_viewport() else { return };
    LAST_CURRENT.with_borrow_mut(|last| {
        if last.insert(viewport.instance_id(), camera.instance_id()).is_none() {
            last.retain(|viewport, _| viewport.lookup_validity());
        }
    });
}

/// The chase camera that was last current in a camera's viewport, if it is still in the tree.
pub fn last_current_beside(camera: &Gd<Camera3D>) -> Option<InstanceId> {
    let viewport = camera.get_viewport()?;
    let last = LAST_CURRENT.with_borrow(|last| last.get(&viewport.instance_id()).copied())?;
    Gd::<Node>::try_from_instance_id(last)
        .ok()
        .filter(|last| last.get_viewport() == Some(viewport))
        .and(Some(last))
}

/// A chase camera that was saved in the same scene as `node`. Of several, the one that is current or last was.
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
        let precedence = |camera: &Gd<Camera3D>| {
            (!camera.is_current(), last_current_beside(camera) != Some(camera.instance_id()))
        };
        in_scene.reduce(|best, other| std::cmp::min_by_key(best, other, precedence))
    })
}
