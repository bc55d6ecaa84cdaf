//! The points of a thing that are looked for. Every one is on the thing itself, since the corners of
//! its box are often empty air, and may be on the near side of a wall that hides it.

use std::rc::Rc;

use glam::{Affine3A, Vec3A};

use super::inverse::InverseOrNan;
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

/// How far a point is within a solid.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    pub distance: f32,
    pub way_out: Vec3A,
    /// Of the solid, along that way.
    pub thickness: f32,
}

impl Depth {
    /// Whether it was meant to be inside, and has not merely sunk in. The middle of a thin part is.
    pub fn is_well_inside(&self) -> bool {
        self.distance > 0.05f32.min(self.thickness * 0.25)
    }
}

impl Solid {
    /// None unless the solid is on all six sides of the point. With no known shape, it fills its box.
    pub fn depth_of(&self, point: Vec3A) -> Option<Depth> {
        let inverse = self.pose.inverse_or_nan();
        let local = inverse.transform_point3a(point);
        if self.aabb.nearest_to(local) != local {
            return None;
        }
        let exit = |way: Vec3A| match &self.surface {
            Some(surface) => surface.ray_entry(local, way),
            None => Some((self.aabb.centre - local).dot(way) + self.aabb.half.dot(way.abs())),
        };
        let along = |axis: Vec3A| {
            let (way, scale) = self.pose.transform_vector3a(axis).normalize_and_length();
            let (ahead, back) = (exit(axis)? * scale, exit(-axis)? * scale);
            let way_out = if ahead < back { way } else { -way };
            Some(Depth { distance: ahead.min(back), way_out, thickness: ahead + back })
        };
        let depths = [along(Vec3A::X)?, along(Vec3A::Y)?, along(Vec3A::Z)?];
        depths.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// As [`Self::ray_entry`], but with no known shape it fills its box.
    pub(crate) fn outer_ray_entry(&self, from: Vec3A, direction: Vec3A) -> Option<f32> {
        let aabb = Aabb { half: self.aabb.half * 2.0, ..self.aabb };
        Self { aabb, ..self.clone() }.ray_entry(from, direction)
    }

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
        let inverse = self.pose.inverse_or_nan();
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
