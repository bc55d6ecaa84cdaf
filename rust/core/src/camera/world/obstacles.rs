use arrayvec::ArrayVec;
use glam::Vec3A;

use crate::geometry::RayHit;

/// Where a sphere is in a body.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// On the body's surface.
    pub point: Vec3A,
    /// Out of the body.
    pub normal: Vec3A,
    pub depth: f32,
}

pub type Contacts = ArrayVec<Contact, 8>;

/// What the camera asks of a physics engine. Rays and casts may ignore a shape that they start in.
pub trait Obstacles {
    fn ray(&mut self, from: Vec3A, to: Vec3A) -> Option<RayHit>;
    /// If a moving sphere meets anything: the last share of `motion` that is known to be free, and
    /// the first that is known not to be.
    fn cast(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> Option<(f32, f32)>;
    /// There may be none for a sphere at the very middle of a body.
    fn contacts(&mut self, centre: Vec3A, radius: f32) -> Contacts;
    fn overlaps(&mut self, centre: Vec3A, radius: f32) -> bool;

    /// From now on, queries meet only that one of the frame's `passing` groups. None: everything again.
    fn single_out(&mut self, _group: Option<usize>) {}

    /// What a ray meets, if that is within the target's own shape.
    fn intruder(&mut self, _from: Vec3A, _to: Vec3A) -> Option<Intruder> {
        None
    }
}

/// A body that overlaps the target's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intruder {
    Fixed,
    Movable,
}
