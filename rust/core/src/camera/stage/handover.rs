//! Flies from an old target to a new one. The earlier stages are at the new one already: an arm that
//! swept from a point on the way would collapse in whatever scenery that point passed through.

use glam::{Affine3A, Vec3A};

use crate::camera::easing::{Progress, smoothstep};
use crate::camera::path::Path;
use crate::camera::world::World;
use crate::camera::{CameraFrame, Shot};

#[derive(Clone, Debug)]
pub struct Handover {
    /// The old target may be gone, so its pivot is taken to go on as it was going.
    pivot: Vec3A,
    velocity: Vec3A,
    /// From that pivot to the camera, in the camera's axes, so that the player can go on turning.
    eye: Vec3A,
    bow: Option<Vec3A>,
    progress: Progress,
}

impl Handover {
    /// `velocity` is the old target's, and `last` a handover that has not yet reached that target.
    pub fn new(shot: &Shot, velocity: Vec3A, last: Option<&Self>) -> Self {
        Self {
            pivot: shot.pivot,
            velocity: last
                .map_or(velocity, |last| last.velocity.lerp(velocity, smoothstep(last.progress.share()))),
            eye: shot.rotation.inverse() * (shot.position - shot.pivot),
            bow: None,
            progress: Progress::START,
        }
    }

    pub fn is_over(&self) -> bool {
        self.progress.is_over()
    }

    pub fn carry(&mut self, by: &Affine3A) {
        (self.pivot, self.velocity) = (by.transform_point3a(self.pivot), by.matrix3 * self.velocity);
        self.bow = self.bow.map(|bow| by.matrix3 * bow);
    }

    /// Returns the shot that is on the way to `shot`.
    pub fn step(
        &mut self,
        shot: Shot,
        duration: f32,
        frame: &CameraFrame,
        world: Option<&mut World>,
    ) -> Shot {
        self.pivot += self.velocity * frame.delta;
        self.progress.advance(duration, frame.delta);
        let (share, radius) = (smoothstep(self.progress.share()), frame.near_plane_radius);
        let (from, bow) = (self.pivot + shot.rotation * self.eye, self.bow.unwrap_or_default());
        let mut path = Path { from, to: shot.position, bow };
        let position = world.map(|world| {
            path.bow = *self.bow.get_or_insert_with(|| path.find_bow(from, Vec3A::Y, radius, world));
            path.clear_place(share, radius, world)
        });
        let [pivot, head] = [shot.pivot, shot.head].map(|end| self.pivot.lerp(end, share));
        Shot { position: position.unwrap_or(path.at(share)), pivot, head, ..shot }
    }
}
