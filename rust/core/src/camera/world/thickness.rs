//! Tells a pole, rail or branch from a wall, by rays alone: a level may be all one mesh.
//!
//! Calipers measure a body three ways, square to its own faces. A pole is under the width two of
//! those ways, and a panel only one. In a tree's crown they would close on the branches round about, so there they
//! are used again, from within the gaps.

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
/// Two bodies with less air than this between them are one.
const LEAST_GAP: f32 = 0.025;
/// Gaps that differ by less are those of parallel slats.
const EVEN_GAP: f32 = 0.004;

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
    obstacles: &'a mut dyn Obstacles,
    width: f32,
    /// Whether the calipers have closed on anything.
    has_gripped: bool,
    /// Whether they start short of the nearest neighbour.
    is_among_others: bool,
}

impl<'a> ThicknessProbe<'a> {
    pub fn new(obstacles: &'a mut dyn Obstacles, width: f32) -> Self {
        Self { obstacles, width, has_gripped: false, is_among_others: false }
    }

    /// What a point on a body's surface is part of, if that is thin.
    pub fn pole_at(mut self, at: RayHit) -> Option<Pole> {
        let (face, within) = self.find_face(at)?;
        self.measure(face, within).or_else(|| {
            self.is_among_others = true;
            self.has_gripped
                .then(|| self.measure(face, within))?
                .filter(|pole| !self.is_slat(pole, face.normal))
        })
    }

    /// `centre` is just under the face.
    fn measure(&mut self, face: RayHit, mut centre: Vec3A) -> Option<Pole> {
        let [level, upright] = tangents(face.normal);
        // From an edge, a line into the body would run along its side.
        for way in [level, upright] {
            centre = self.chord(centre, way).map_or(centre, |chord| chord.middle);
        }
        let front = centre + face.normal * (face.position - centre).dot(face.normal);
        let behind = self.jaw(front - face.normal * SKIN, -face.normal);
        let back = self.obstacles.ray(behind, front);
        let depth = back.map(|back| back.position.distance(front)).filter(|&depth| depth < self.width);
        let centre = front - face.normal * depth.unwrap_or(self.width) * 0.5;

        let Some(first) = [level, upright].into_iter().find_map(|way| self.chord(centre, way)) else {
            return self.joint(front, face.normal, depth?);
        };
        let across = first.normal.reject_from_normalized(face.normal).normalize_or(level);
        let along = face.normal.cross(across);
        let [breadth, length] = [across, along].map(|way| {
            let chord = self.chord(first.middle, way).filter(|chord| chord.length < self.width)?;
            self.is_open_beside(front, face.normal, way, chord).then_some(chord)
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
            let chord = self.chord(centre, way).filter(|chord| chord.length < self.width * WIDEST_JOINT);
            chord.is_some_and(|chord| self.is_open_beside(front, normal, way, chord))
        });
        is_joint.then_some(Pole { centre, half: Vec3A::ZERO, radius: depth })
    }

    /// A real face near a contact, and a point just inside it. A contact with a triangle's edge has a
    /// normal that may lie along the surface, or even point into the body.
    fn find_face(&mut self, at: RayHit) -> Option<(RayHit, Vec3A)> {
        let [level, upright] = tangents(at.normal);
        let ways = [at.normal, level, -level, upright, -upright, -at.normal];
        // A ray through the very corner of a mesh may slip between its triangles.
        let askew = [level, -level, upright, -upright].map(|aside| (at.normal, at.position + aside * SKIN));
        ways.map(|way| (way, at.position)).into_iter().chain(askew).find_map(|(way, through)| {
            let face = self.obstacles.ray(through + way * STAND_OFF, through - way * STAND_OFF)?;
            face.normal.is_normalized().then(|| (face, face.position - (way + face.normal) * SKIN))
        })
    }

    /// Where a ray starts, to find the face of a body that lies `way` from a point `within` it.
    fn jaw(&mut self, within: Vec3A, way: Vec3A) -> Vec3A {
        let open = within + way * self.width * REACH;
        let neighbour = self.is_among_others.then(|| self.obstacles.ray(within, open)).flatten();
        neighbour.map_or(open, |neighbour| neighbour.position.move_towards(within, LEAST_GAP))
    }

    fn chord(&mut self, within: Vec3A, way: Vec3A) -> Option<Chord> {
        let [front, back] = [way, -way].map(|way| self.jaw(within, way));
        let near = self.obstacles.ray(front, back)?;
        let far = self.obstacles.ray(back, front)?;
        self.has_gripped = true;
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
    fn is_open_beside(&mut self, front: Vec3A, normal: Vec3A, way: Vec3A, chord: Chord) -> bool {
        let (middle, reach) = match self.is_among_others {
            true => (front + way * (chord.middle - front).dot(way), chord.length * 0.5 + LEAST_GAP),
            false => (front, self.width * REACH),
        };
        [way, -way].map(|way| middle + way * reach).into_iter().all(|beside| {
            self.obstacles.ray(beside + normal * STAND_OFF, beside - normal * STAND_OFF).is_none()
        })
    }

    /// Whether it has a parallel neighbour close by. A picket fence hides the player as a panel does.
    fn is_slat(&mut self, pole: &Pole, normal: Vec3A) -> bool {
        let (along, reach) = (pole.half * 0.6, self.width * REACH);
        let (across, other) = match along.cross(normal).try_normalize() {
            Some(across) => (across, normal),
            None => normal.any_orthonormal_pair(),
        };
        [across, -across, other, -other].into_iter().any(|way| {
            let mut gap_at =
                |from: Vec3A| Some(self.obstacles.ray(from, from + way * reach)?.position.distance(from));
            gap_at(pole.centre).is_some_and(|gap| {
                [along, -along]
                    .into_iter()
                    .all(|by| gap_at(pole.centre + by).is_some_and(|next| (next - gap).abs() < EVEN_GAP))
            })
        })
    }
}

/// Most poles are upright and most rails level, so the calipers start square to those.
fn tangents(normal: Vec3A) -> [Vec3A; 2] {
    let level = normal.cross(if normal.y.abs() < 0.9 { Vec3A::Y } else { Vec3A::X }).normalize();
    [level, normal.cross(level)]
}
