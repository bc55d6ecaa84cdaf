//! Puts a camera's pivot at the head of the body that it follows.

use glam::Vec3A;
use godot::classes::{CollisionObject3D, EditorInterface};
use godot::prelude::*;
use sightline_core::camera::{Config, pivot_height_for};

use crate::binding::{Connection, NodeRef, ToGlam};
use crate::camera::{ShoulderChaseCamera, followed_by};
use crate::world::volumes_of;

pub const PROPERTY: &str = "pivot_height";

/// The height that suits a camera's target. None if that has no collision shape.
pub fn of(camera: &Variant) -> Option<f64> {
    let camera = camera.try_to::<Gd<ShoulderChaseCamera>>().ok()?;
    let (body, up) = (body_of(&camera)?, camera.bind().state.rig.intent.up);
    let origin: Vec3A = body.get_global_position().to_glam();
    let height = pivot_height_for(&volumes_of(&body, false), origin, up)?;
    Some((f64::from(height) * 100.0).round() / 100.0)
}

fn body_of(camera: &Gd<ShoulderChaseCamera>) -> Option<Gd<CollisionObject3D>> {
    followed_by(&camera.clone().upcast(), &camera.bind().state.target)?.try_cast().ok()
}

pub fn fit_with_undo(camera: &Variant) {
    let (Some(height), Ok(camera)) = (of(camera), camera.try_to::<Gd<Node>>()) else { return };
    let Some(mut history) = EditorInterface::singleton().get_editor_undo_redo() else { return };
    history.create_action("Fit Pivot to Body");
    history.add_do_property(&camera, PROPERTY, &height.to_variant());
    history.add_undo_property(&camera, PROPERTY, &camera.get(PROPERTY));
    history.commit_action();
}

/// Fits each camera that the user adds, by any dialog or by dragging. The height is then part of the new node, so
/// one undo takes both away.
pub fn watch(tree: &Gd<SceneTree>) -> Connection {
    // A camera that is dropped in the 3D view lands under the level, and is dragged onto its body afterwards.
    let mut stray = None;
    Connection::new(tree, "node_added", move |arguments| {
        let camera = arguments.first().and_then(|node| node.try_to::<Gd<ShoulderChaseCamera>>().ok());
        let Some(camera) = camera.filter(is_being_placed) else { return };
        let (id, is_new) = (camera.instance_id(), !camera.is_node_ready());
        if is_new || stray == Some(id) {
            stray = body_of(&camera).is_none().then_some(id);
            // The editor has yet to give it an owner.
            let camera = NodeRef::to(&camera);
            let later = move |_: &[&Variant]| {
                if let Some(camera) = camera.in_tree() {
                    set_up(camera.clone(), is_new);
                }
            };
            Callable::from_fn("set_up", later).call_deferred(&[]);
        }
    })
}

/// False as a scene is opened or shown again, on an undo or a redo, and when a new body brings it along.
fn is_being_placed(camera: &Gd<ShoulderChaseCamera>) -> bool {
    let history = EditorInterface::singleton().get_editor_undo_redo();
    history.is_some_and(|history| history.is_committing_action())
        && camera.get_parent().is_some_and(|parent| parent.is_node_ready())
}

fn set_up(camera: Gd<ShoulderChaseCamera>, is_new: bool) {
    // A rig's pickers have actions to name.
    if camera.get_scene_file_path().match_glob("*/sightline/presets/*_rig.tscn")
        && let Some(mut scene) = camera.get_owner()
    {
        scene.set_editable_instance(&camera, true);
    }
    let is_unset = |camera: &Gd<ShoulderChaseCamera>| {
        camera.bind().state.rig.config.pivot_height == Config::default().pivot_height
    };
    let Some(body) = body_of(&camera) else { return };
    // If another has kept the default, as this one's original may have, that is the height that the user wants.
    let cameras = body.find_children_ex("*").type_("ShoulderChaseCamera").owned(false).done();
    let is_default_chosen =
        cameras.iter_shared().map(Gd::cast).any(|other| other != camera && is_unset(&other));
    match of(&camera.to_variant()).filter(|_| is_unset(&camera) && !is_default_chosen) {
        Some(height) if is_new => ShoulderChaseCamera::set_pivot_height(camera, height),
        Some(_) => fit_with_undo(&camera.to_variant()),
        None => {}
    }
}
