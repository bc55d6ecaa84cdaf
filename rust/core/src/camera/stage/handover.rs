//! Flies from an old target to a new one. The earlier stages are at the new one already: an arm that
//! swept from a point on the way would collapse in whatever scenery that point passed through.

use glam::{Affine3A, Vec3A};

use super::work::{Change, Stage, Work};
use crate::camera::path::Path;
use crate::camera::world::World;
use crate::camera::{CameraFrame, Shot};
use crate::easing::{Progress, smoothstep};

#[derive(Clone, Debug, Default)]
pub struct Handover {
    flight: Option<Flight>,
}

impl Handover {
    pub fn is_under_way(&self) -> bool {
        self.flight.is_some()
    }
}

impl Stage for Handover {
    fn step(&mut self, work: &mut Work) {
        if work.change != Change::None {
            let flight = Flight::new(&work.state.shot, work.last_velocity, self.flight.as_ref());
            self.flight = (work.change == Change::NewTarget).then_some(flight);
        }
        if let Some(flight) = &mut self.flight {
            work.shot =
                flight.step(work.shot, work.config.target_blend_time, work.frame, work.world.as_mut());
        }
        self.flight.take_if(|flight| flight.progress.is_over());
    }

    fn shift(&mut self, by: &Affine3A, _target_moved: Vec3A) {
        if let Some(flight) = &mut self.flight {
            (flight.pivot, flight.velocity) =
                (by.transform_point3a(flight.pivot), by.matrix3 * flight.velocity);
            flight.bow = flight.bow.map(|bow| by.matrix3 * bow);
        }
    }
}

#[derive(Clone, Debug)]
struct Flight {
    /// The old target may be gone, so its pivot is taken to go on as it was going.
    pivot: Vec3A,
    velocity: Vec3A,
    /// From that pivot to the camera, in the camera's axes, so that the player can go on turning.
    eye: Vec3A,
    bow: Option<Vec3A>,
    progress: Progress,
}

impl Flight {
    /// `velocity` is the old target's, and `last` a flight that has not yet reached that target.
    fn new(shot: &Shot, velocity: Vec3A, last: Option<&Self>) -> Self {
        Self {
            pivot: shot.pivot,
            velocity: last
                .map_or(velocity, |last| last.velocity.lerp(velocity, smoothstep(last.progress.share()))),
            eye: shot.rotation.inverse() * (shot.position - shot.pivot),
            bow: None,
            progress: Progress::START,
        }
    }

    /// Returns the shot that is on the way to `shot`.
    fn step(&mut self, shot: Shot, duration: f32, frame: &CameraFrame, world: Option<&mut World>) -> Shot {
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
