//! The points of a thing that are looked for. Every one is on the thing itself, since the corners of
//! its box are often empty air, and may be on the near side of a wall that hides it.

use std::rc::Rc;

use glam::{Affine3A, Vec3A};

use super::{Aabb, Surface};

/// Bounds the rays to a thing of many parts.
pub const MOST_POINTS: usize = 24;

/// One part of a thing.
#[derive(Clone, Debug)]
pub struct Solid {
    pub pose: Affine3A,
    pub aabb: Aabb,
    /// None if its shape is not known. It is then taken to fill the middle of its box.
    pub surface: Option<Rc<Surface>>,
}

impl Solid {
    fn landmark(&self, index: usize) -> Option<Vec3A> {
        let local = match &self.surface {
            Some(surface) => *surface.landmarks().get(index)?,
            None => {
                let ways = [Vec3A::ZERO, Vec3A::Y, Vec3A::X, -Vec3A::X, Vec3A::Z, -Vec3A::Z, -Vec3A::Y];
                self.aabb.centre + self.aabb.half * *ways.get(index)? * 0.5
            }
        };
        Some(self.pose.transform_point3a(local))
    }

    pub(crate) fn ray_entry(&self, from: Vec3A, direction: Vec3A) -> Option<f32> {
        let inverse = self.pose.inverse();
        let (from, direction) = (inverse.transform_point3a(from), inverse.transform_vector3a(direction));
        match &self.surface {
            Some(surface) => surface.ray_entry(from, direction),
            None => Aabb { half: self.aabb.half * 0.5, ..self.aabb }.ray_entry(from, direction),
        }
    }

    fn size(&self) -> f32 {
        self.aabb.transformed(&self.pose).half.length()
    }
}

/// Of each part in turn, the largest first.
pub fn landmarks(solids: &mut [Solid]) -> impl Iterator<Item = Vec3A> + Clone {
    solids.sort_by(|a, b| b.size().total_cmp(&a.size()));
    let solids = &*solids;
    (0..MOST_POINTS).flat_map(move |index| solids.iter().filter_map(move |solid| solid.landmark(index)))
}
