//! The body that the target stands on, and how far that carries it.

use glam::{Affine3A, Vec3A};
use godot::classes::CollisionObject3D;
use godot::prelude::*;

use crate::binding::NodeRef;
use crate::world::{Poses, Sight, Space, actor_of};

/// The floor is looked for this often, in seconds, from a little above the feet to as far below as a jump is high.
const SEARCH_INTERVAL: f32 = 0.2;
const ABOVE: f32 = 0.3;
const BELOW: f32 = 4.0;
/// A character that the feet are nearer to than this, in metres, is being stood on and not jumped over.
const STANDING: f32 = 1.2;

#[derive(Default)]
pub struct Floor {
    pub body: NodeRef<Node3D>,
    pub is_stood_on: bool,
    /// The body's pose and the target's position in the last update.
    last: Option<(Affine3A, Vec3A)>,
    due_in: f32,
    /// Made on first use, since a constructor may run on a loading thread.
    sight: Option<Sight>,
}

impl Floor {
    /// Returns how far the floor has carried a target that is now at `position`.
    pub fn step(&mut self, target: &Gd<Node3D>, position: Vec3A, up: Vec3A, mask: u32, delta: f32) -> Vec3A {
        let pose_of = |body: &NodeRef<Node3D>| body.in_tree().map(|body| Poses::of_tree(body).of(body));
        let mut pose = pose_of(&self.body);
        let moved = self
            .last
            .zip(pose)
            .filter(|((before, _), now)| before != now && before.matrix3.determinant().is_normal());
        let carried =
            moved.map(|((before, place), now)| (now * before.inverse()).transform_point3a(place) - place);
        self.due_in -= delta;
        if self.due_in <= 0.0
            && let Some(mut space) = Space::open(target)
        {
            self.due_in = SEARCH_INTERVAL;
            let actor = actor_of(&target.clone().upcast());
            // It may stand on what the camera passes through.
            let own_mask =
                actor.clone().try_cast::<CollisionObject3D>().map_or(0, |body| body.get_collision_mask());
            let rays = self.sight.get_or_insert_default().past([actor].into_iter(), mask | own_mask);
            let hit = rays.cast(&mut space, position + up * ABOVE, position - up * BELOW);
            self.is_stood_on =
                rays.surface_of(&hit).is_some_and(|surface| surface.position.distance(position) < STANDING);
            self.body = hit.get("collider").and_then(|body| body.try_to().ok()).unwrap_or_default();
            pose = pose_of(&self.body);
        }
        self.last = pose.map(|pose| (pose, position));
        carried.filter(|carried| carried.length().is_finite()).unwrap_or_default()
    }
}
