//! The real shape of a thing, for when its box will not do.

use glam::{Vec3, Vec3A};

use super::Aabb;

/// Neighbouring triangles of a mesh are nearly always near each other, so runs of them make a
/// hierarchy that costs nothing to build.
const RUN: usize = 64;
/// Landmarks are sought this far in from the box's corners, which are often in a floor or a wall.
const INSET: f32 = 0.15;

type Triangle = [Vec3; 3];

/// Triangles, with a few points that are spread over them.
#[derive(Debug)]
pub struct Surface {
    triangles: Vec<Triangle>,
    runs: Vec<Aabb>,
    landmarks: Vec<Vec3A>,
}

impl Surface {
    /// None if no triangle is finite.
    pub fn new(triangles: impl IntoIterator<Item = Triangle>) -> Option<Self> {
        let is_finite = |triangle: &Triangle| triangle.iter().all(|corner| corner.is_finite());
        let triangles: Vec<_> = triangles.into_iter().filter(is_finite).collect();
        let around = |run: &[Triangle]| Aabb::around(run.as_flattened().iter().map(|&corner| corner.into()));
        let runs: Vec<_> = triangles.chunks(RUN).filter_map(around).collect();
        let whole = runs.iter().copied().reduce(Aabb::union)?;
        let mut surface = Self { triangles, runs, landmarks: Vec::new() };
        // Faces first, since their middles are the likeliest to be seen.
        let faces = [Vec3A::Y, Vec3A::Z, -Vec3A::Z, Vec3A::X, -Vec3A::X, -Vec3A::Y];
        let corners = (0..8).map(|index| Vec3A::from([1, 2, 4].map(|bit| (index & bit).min(1) as f32)));
        for way in faces.into_iter().chain(corners.map(|corner| (1.0 - corner * 2.0) * (1.0 - INSET))) {
            let landmark = surface.nearest_to(whole.centre + whole.half * way);
            if !surface.landmarks.iter().any(|known| known.abs_diff_eq(landmark, 1e-4)) {
                surface.landmarks.push(landmark);
            }
        }
        Some(surface)
    }

    /// A polyhedron within the convex hull of some points. For a box it is the box.
    pub fn of_hull(points: &[Vec3]) -> Option<Self> {
        const RINGS: usize = 8;
        let outermost = |ring: usize, meridian: usize| {
            let [down, round] =
                [ring, meridian].map(|step| step as f32 * std::f32::consts::PI / RINGS as f32);
            // Off the axes, so that no two corners of a box tie.
            let (down, round) = (down.clamp(0.01, 3.13), round + 0.01);
            let way = Vec3::new(down.sin() * round.cos(), down.cos(), down.sin() * round.sin());
            points.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
        };
        let row = |ring| (0..=RINGS * 2).map(|meridian| outermost(ring, meridian)).collect();
        let rows: Vec<Vec<Vec3>> = (0..=RINGS).map(row).collect::<Option<_>>()?;
        let bands = rows.windows(2).flat_map(|pair| pair[0].windows(2).zip(pair[1].windows(2)));
        let sides = bands.flat_map(|(top, low)| [[top[0], top[1], low[0]], [top[1], low[1], low[0]]]);
        let caps = [&rows[0], &rows[RINGS]].map(|rim| rim.windows(2).map(|edge| [rim[0], edge[0], edge[1]]));
        Self::new(sides.chain(caps.into_iter().flatten()))
    }

    /// Points on the surface, on every side of it.
    pub fn landmarks(&self) -> &[Vec3A] {
        &self.landmarks
    }

    /// How many times `direction` a ray goes before it meets the surface.
    pub fn ray_entry(&self, from: Vec3A, direction: Vec3A) -> Option<f32> {
        let runs = self.runs.iter().zip(self.triangles.chunks(RUN));
        let crossed = runs.filter(|(run, _)| run.ray_entry(from, direction).is_some());
        let triangles = crossed.flat_map(|(_, triangles)| triangles);
        triangles
            .filter_map(|triangle| crossing(triangle, from, direction))
            .filter(|&t| t >= 0.0)
            .reduce(f32::min)
    }

    fn nearest_to(&self, point: Vec3A) -> Vec3A {
        let gaps = self.runs.iter().map(|run| run.nearest_to(point).distance_squared(point));
        let mut runs: Vec<_> = gaps.zip(self.triangles.chunks(RUN)).collect();
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = (f32::INFINITY, Vec3A::from(self.triangles[0][0]));
        for (gap, triangles) in runs {
            if gap >= best.0 {
                break;
            }
            for near in triangles.iter().map(|triangle| nearest_on(triangle, point)) {
                if near.distance_squared(point) < best.0 {
                    best = (near.distance_squared(point), near);
                }
            }
        }
        best.1
    }
}

/// How many times `direction` it is from a point to a triangle, forward or back, if that line meets it.
fn crossing(triangle: &Triangle, from: Vec3A, direction: Vec3A) -> Option<f32> {
    let [a, b, c] = triangle.map(|corner| Vec3A::from(corner) - from);
    let normal = (b - a).cross(c - a);
    let sides =
        Vec3A::from([(a, b), (b, c), (c, a)].map(|(start, end)| start.cross(end - start).dot(direction)));
    let is_inside = sides.min_element() >= 0.0 || sides.max_element() <= 0.0;
    Some(a.dot(normal) / direction.dot(normal)).filter(|t| is_inside && t.is_finite())
}

fn nearest_on(triangle: &Triangle, point: Vec3A) -> Vec3A {
    let [a, b, c] = triangle.map(Vec3A::from);
    let normal = (b - a).cross(c - a).try_normalize();
    let on_face = normal.and_then(|normal| Some(point + normal * crossing(triangle, point, normal)?));
    let on_edges = [(a, b), (b, c), (c, a)].map(|(start, end)| {
        let share = (point - start).dot(end - start) / start.distance_squared(end).max(1e-20);
        start.lerp(end, share.clamp(0.0, 1.0))
    });
    let nearer = |a: &Vec3A, b: &Vec3A| a.distance_squared(point).total_cmp(&b.distance_squared(point));
    on_face.into_iter().chain(on_edges).min_by(nearer).unwrap_or(a)
}
