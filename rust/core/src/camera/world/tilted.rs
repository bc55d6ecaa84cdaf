use glam::{Mat3A, Vec3A};

use super::obstacles::{Contacts, Intruder, Obstacles};
use crate::geometry::RayHit;

/// Obstacles as they are in other axes.
pub struct Tilted<'a> {
    pub obstacles: &'a mut dyn Obstacles,
    pub to_world: Mat3A,
}

impl Obstacles for Tilted<'_> {
    fn ray(&mut self, from: Vec3A, to: Vec3A) -> Option<RayHit> {
        let (hit, back) =
            (self.obstacles.ray(self.to_world * from, self.to_world * to)?, self.to_world.transpose());
        Some(RayHit { position: back * hit.position, normal: back * hit.normal })
    }

    fn cast(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> Option<(f32, f32)> {
        self.obstacles.cast(self.to_world * from, self.to_world * motion, radius)
    }

    fn contacts(&mut self, centre: Vec3A, radius: f32) -> Contacts {
        let (mut contacts, back) =
            (self.obstacles.contacts(self.to_world * centre, radius), self.to_world.transpose());
        for contact in &mut contacts {
            (contact.point, contact.normal) = (back * contact.point, back * contact.normal);
        }
        contacts
    }

    fn overlaps(&mut self, centre: Vec3A, radius: f32) -> bool {
        self.obstacles.overlaps(self.to_world * centre, radius)
    }

    fn single_out(&mut self, group: Option<usize>) {
        self.obstacles.single_out(group);
    }

    fn intruder(&mut self, from: Vec3A, to: Vec3A) -> Option<Intruder> {
        self.obstacles.intruder(self.to_world * from, self.to_world * to)
    }
}
