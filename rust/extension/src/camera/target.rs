//! Finds the camera's target, and where it will be rendered.

use glam::Vec3A;
use godot::classes::{Camera3D, Engine, PhysicsBody3D};
use godot::prelude::*;
use sightline_core::camera::{Frame, Rig, TargetClock};

use super::update::Pace;
use crate::binding::{NodeRef, ToGlam, lineage};
use crate::world::Poses;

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
    let body = lineage(camera.clone().upcast()).find(|node| node.is_dynamic_class_of::<PhysicsBody3D>());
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
    last_target: Option<InstanceId>,
    /// Whether the target has been teleported since the frame began.
    has_jumped: bool,
}

impl Tracker {
    pub fn begin_frame(&mut self, target: Option<Gd<Node3D>>) {
        self.has_jumped = false;
        self.frame_start = target.map(|target| {
            let (poses, position) = (Poses::of_tree(&target), target.get_global_position().to_glam());
            let rendered = if poses.interpolated { poses.position_of(&target) } else { position };
            FrameStart { target: target.instance_id(), position, rendered }
        });
    }

    /// Comes before [`Self::read`]. A new target is a cut. And the engine's interpolated pose dates
    /// from the start of the frame, so it knows nothing of a teleport since then.
    pub fn notice_cuts(&mut self, target: &Gd<Node3D>, rig: &mut Rig) {
        if self.last_target.replace(target.instance_id()).is_some_and(|last| last != target.instance_id()) {
            rig.cut();
        }
        if let Some(start) = self.frame_start.filter(|start| start.target == target.instance_id()) {
            let step = start.position.distance(target.get_global_position().to_glam());
            self.has_jumped |= (step > 0.0 && rig.is_cut_due()) || rig.config.is_teleport(step);
        }
    }

    /// The parts of a frame that tell of the target.
    pub fn read(&mut self, target: Option<&Gd<Node3D>>, poses: Poses, delta: f32, pace: Pace) -> Frame {
        let mut frame = Frame { delta, target_delta: delta, ..Frame::default() };
        let Some(target) = target else { return frame };
        let position = target.get_global_position().to_glam();
        let last_position = std::mem::replace(&mut self.last_position, position);
        let start =
            self.frame_start.filter(|start| pace == Pace::Frame && start.target == target.instance_id());
        let poses = Poses { interpolated: poses.interpolated && !self.has_jumped };
        let is_interpolated = poses.interpolated && target.is_physics_interpolated();
        let mut rendered = if poses.interpolated { poses.position_of(target) } else { position };
        // One that opts out of interpolation may still be carried by a parent that does not.
        let moves_in_steps = !is_interpolated && rendered.abs_diff_eq(position, 1e-4);
        match start {
            Some(start) if moves_in_steps => {
                frame.target_delta =
                    self.clock.frame(delta, start.position != last_position, start.position != position);
            }
            // The engine will interpolate a move made in `_process` too, but has not done so yet.
            // The result is uneven, and smoothing it would make the target shiver.
            Some(start) if is_interpolated && start.position != position => {
                let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
                rendered = start.rendered + (position - start.position) * fraction;
                let motion = position - start.position;
                let is_whole_move = start.position == last_position;
                frame.target_motion = (is_whole_move && motion.length().is_finite()).then_some(motion);
            }
            _ => {}
        }
        if !moves_in_steps || start.is_none() {
            self.clock = TargetClock::default();
        }
        Frame { target: rendered.length().is_finite().then_some(rendered), ..frame }
    }
}
