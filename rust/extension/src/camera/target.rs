//! Finds the camera's target, and where it will be rendered.

use glam::Vec3A;
use godot::classes::{Camera3D, Engine, PhysicsBody3D};
use godot::prelude::*;
use sightline_core::camera::TargetClock;

use super::state::Pace;
use crate::scene::Poses;
use crate::support::{NodeRef, ToGlam};

/// The node that a camera follows, if it is in the tree.
pub fn followed_by(camera: &Gd<Camera3D>, assigned: &NodeRef<Node3D>) -> Option<Gd<Node3D>> {
    if let Some(target) = assigned.get() {
        // Following itself or its own child, the camera would fly off.
        let is_carried = target.instance_id() == camera.instance_id() || camera.is_ancestor_of(target);
        return (target.is_inside_tree() && !is_carried).then(|| target.clone());
    }
    // When an assigned target is freed, the view stays where it was and does not leap to the parent.
    if assigned.id().is_some() || !camera.is_inside_tree() {
        return None;
    }
    let mut ancestors = std::iter::successors(camera.get_parent(), |node| node.get_parent());
    let body = ancestors.find(|node| node.is_dynamic_class_of::<PhysicsBody3D>());
    body.or_else(|| camera.get_parent())?.try_cast().ok()
}

/// Where the target was before any `_process` of this frame.
#[derive(Clone, Copy)]
struct FrameStart {
    target: InstanceId,
    position: Vec3A,
    rendered: Vec3A,
}

#[derive(Default)]
pub struct Tracker {
    pub clock: TargetClock,
    frame_start: Option<FrameStart>,
    last_position: Vec3A,
}

impl Tracker {
    pub fn begin_frame(&mut self, target: Option<Gd<Node3D>>) {
        self.frame_start = target.map(|target| FrameStart {
            target: target.instance_id(),
            position: target.get_global_position().to_glam(),
            rendered: Poses::of_tree(&target).of(&target).translation,
        });
    }

    /// The rendered position, and the time that the movement to it covers.
    pub fn read(
        &mut self,
        target: Option<&Gd<Node3D>>,
        poses: Poses,
        delta: f32,
        pace: Pace,
    ) -> (Option<Vec3A>, f32) {
        let Some(target) = target else { return (None, delta) };
        let position = target.get_global_position().to_glam();
        let last_position = std::mem::replace(&mut self.last_position, position);
        let start =
            self.frame_start.filter(|start| pace == Pace::Frame && start.target == target.instance_id());
        let (rendered, time) = match start {
            Some(start) if !poses.interpolated => (
                position,
                self.clock.frame(delta, start.position != last_position, start.position != position),
            ),
            // The engine will interpolate a move made in `_process` too, but has not done so yet.
            Some(start) if start.position != position && target.is_physics_interpolated() => {
                let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
                (start.rendered + (position - start.position) * fraction, delta)
            }
            _ => (poses.of(target).translation, delta),
        };
        if poses.interpolated || start.is_none() {
            self.clock = TargetClock::default();
        }
        (rendered.length().is_finite().then_some(rendered), time)
    }
}
