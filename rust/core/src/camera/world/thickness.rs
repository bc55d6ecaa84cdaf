//! Tells a pole, rail or branch from a wall, by rays alone: a level may be all one mesh.
//!
//! Calipers measure a body three ways, square to its own faces. A pole is under the width two of
//! those ways, and a panel only one.

use glam::{Affine3A, Vec3A};

use super::obstacles::Obstacles;
use crate::geometry::RayHit;

/// How far from a point of a body the calipers start, in widths.
const REACH: f32 = 1.1;
/// The greatest diagonal of a joint between two thin things, in widths.
const WIDEST_JOINT: f32 = 1.5;
/// Just under a surface, in metres.
const SKIN: f32 = 0.002;
/// How far off a contact rays start, to find the face that it is on.
const STAND_OFF: f32 = 0.05;

/// A stretch of something thin.
#[derive(Clone, Copy, Debug)]
pub struct Pole {
    centre: Vec3A,
    /// From the centre to either end.
    half: Vec3A,
    radius: f32,
}

impl Pole {
    pub fn carry(&mut self, by: &Affine3A) {
        (self.centre, self.half) = (by.transform_point3a(self.centre), by.matrix3 * self.half);
    }

    pub fn holds(&self, point: Vec3A) -> bool {
        let along = (point - self.centre).dot(self.half) / self.half.length_squared().max(1e-12);
        point.distance(self.centre + self.half * along.clamp(-1.0, 1.0)) < self.radius
    }
}

/// A line through a body, from face to face.
#[derive(Clone, Copy)]
struct Chord {
    middle: Vec3A,
    length: f32,
    /// Of the face at one end.
    normal: Vec3A,
}

pub struct ThicknessProbe<'a> {
    pub obstacles: &'a mut dyn Obstacles,
    pub width: f32,
}

impl ThicknessProbe<'_> {
    /// What a point on a body's surface is part of, if that is thin.
    pub fn pole_at(&mut self, at: RayHit) -> Option<Pole> {
        let (face, mut centre) = self.find_face(at)?;
        let [level, upright] = tangents(face.normal);
        // From an edge, a line into the body would run along its side.
        for way in [level, upright] {
            centre = self.chord(centre, way).map_or(centre, |chord| chord.middle);
        }
        let front = centre + face.normal * (face.position - centre).dot(face.normal);
        let back = self.obstacles.ray(front - face.normal * self.width * REACH, front);
        let depth = back.map(|back| back.position.distance(front)).filter(|&depth| depth < self.width);
        let centre = front - face.normal * depth.unwrap_or(self.width) * 0.5;

        let Some(first) = [level, upright].into_iter().find_map(|way| self.chord(centre, way)) else {
            return self.joint(front, face.normal, depth?);
        };
        let across = first.normal.reject_from_normalized(face.normal).normalize_or(level);
        let along = face.normal.cross(across);
        let [breadth, length] = [across, along].map(|way| {
            let chord = self.chord(first.middle, way).filter(|chord| chord.length < self.width)?;
            self.is_open_beside(front, face.normal, way).then_some(chord)
        });
        let (side, thickness, axis) = match (breadth, length, depth) {
            (Some(side), _, Some(depth)) => (side, depth, along),
            (_, Some(side), Some(depth)) => (side, depth, across),
            // The end of a post.
            (Some(side), Some(other), None) => (side, other.length, face.normal),
            _ => return None,
        };
        Some(Pole {
            centre: side.middle,
            half: axis * self.width,
            radius: side.length.hypot(thickness) * 0.5 + 0.01,
        })
    }

    /// Where a rail meets a post, the calipers run along one or the other. Unlike the corner of a
    /// panel, such a joint is small across both diagonals.
    fn joint(&mut self, front: Vec3A, normal: Vec3A, depth: f32) -> Option<Pole> {
        let (centre, [level, upright]) = (front - normal * depth * 0.5, tangents(normal));
        let is_joint = [level + upright, level - upright].map(Vec3A::normalize).into_iter().all(|way| {
            self.chord(centre, way).is_some_and(|chord| chord.length < self.width * WIDEST_JOINT)
                && self.is_open_beside(front, normal, way)
        });
        is_joint.then_some(Pole { centre, half: Vec3A::ZERO, radius: depth })
    }

    /// A real face near a contact, and a point just inside it. A contact with a triangle's edge has a
    /// normal that may lie along the surface, or even point into the body.
    fn find_face(&mut self, at: RayHit) -> Option<(RayHit, Vec3A)> {
        let [level, upright] = tangents(at.normal);
        [at.normal, level, -level, upright, -upright, -at.normal].into_iter().find_map(|way| {
            let face = self.obstacles.ray(at.position + way * STAND_OFF, at.position - way * STAND_OFF)?;
            face.normal.is_normalized().then(|| (face, face.position - (way + face.normal) * SKIN))
        })
    }

    fn chord(&mut self, within: Vec3A, way: Vec3A) -> Option<Chord> {
        let reach = way * self.width * REACH;
        let near = self.obstacles.ray(within + reach, within - reach)?;
        let far = self.obstacles.ray(within - reach, within + reach)?;
        // Rays that start inside a rail may meet a post farther along it.
        let (ahead, behind) = ((near.position - within).dot(way), (within - far.position).dot(way));
        let middle = near.position.midpoint(far.position);
        (ahead.min(behind) > -SKIN * 2.0).then_some(Chord {
            middle,
            length: ahead + behind,
            normal: near.normal,
        })
    }

    /// Whether the surface ends on both sides. What the calipers found may be a stud behind a sheet.
    fn is_open_beside(&mut self, front: Vec3A, normal: Vec3A, way: Vec3A) -> bool {
        [way, -way].map(|way| front + way * self.width * REACH).into_iter().all(|beside| {
            self.obstacles.ray(beside + normal * STAND_OFF, beside - normal * STAND_OFF).is_none()
        })
    }
}

/// Most poles are upright and most rails level, so the calipers start square to those.
fn tangents(normal: Vec3A) -> [Vec3A; 2] {
    let level = normal.cross(if normal.y.abs() < 0.9 { Vec3A::Y } else { Vec3A::X }).normalize();
    [level, normal.cross(level)]
}
