//! Whether two collision shapes overlap. The physics engine says so only after a tick, and only of enabled bodies.

use arrayvec::ArrayVec;
use glam::{Affine3A, DMat3, DVec3, Vec3A};

use super::Aabb;

/// Shapes that are nearer than this many metres are touching.
const TOUCHING: f64 = 1e-4;
const MOST_STEPS: usize = 64;

/// About the origin, with Y as its axis.
#[derive(Clone, Debug)]
pub enum Form {
    Box(Aabb),
    /// `half_length` is between the middles of its caps. With none it is a sphere.
    Capsule {
        half_length: f32,
        radius: f32,
    },
    Cylinder {
        half_height: f32,
        radius: f32,
    },
    Hull(Vec<Vec3A>),
    /// Solid wherever the triangles close round.
    Triangles(Vec<[Vec3A; 3]>),
}

#[derive(Clone, Debug)]
pub struct Volume {
    pub form: Form,
    pub pose: Affine3A,
}

impl Volume {
    /// If both are made of triangles, `other` counts as its convex hull.
    pub fn overlaps(&self, other: &Self) -> bool {
        let Form::Triangles(triangles) = &self.form else {
            return touch(|way| self.farthest(way), |way| other.farthest(way));
        };
        let reach = [Vec3A::X, Vec3A::Y, Vec3A::Z].into_iter().flat_map(|way| [way, -way]);
        let Some(around) = Aabb::around(reach.map(|way| other.farthest(way))) else { return false };
        let placed =
            triangles.iter().map(|corners| corners.map(|corner| self.pose.transform_point3a(corner)));
        let is_near = |corners: &[Vec3A; 3]| {
            Aabb::around(*corners)
                .is_some_and(|own| (own.centre - around.centre).abs().cmple(own.half + around.half).all())
        };
        let is_inside = placed.clone().filter(|&corners| crosses(around.centre, corners)).count() % 2 == 1;
        is_inside
            || placed
                .filter(is_near)
                .any(|corners| touch(|way| farthest_of(&corners, way), |way| other.farthest(way)))
    }

    /// Its point that is farthest in a direction.
    pub(crate) fn farthest(&self, way: Vec3A) -> Vec3A {
        let way = self.pose.matrix3.transpose() * way;
        let along = |half: f32| Vec3A::Y * half.copysign(way.y);
        self.pose.transform_point3a(match &self.form {
            Form::Box(aabb) => aabb.centre + aabb.half.copysign(way),
            &Form::Capsule { half_length, radius } => along(half_length) + way.normalize_or_zero() * radius,
            &Form::Cylinder { half_height, radius } => {
                along(half_height) + way.with_y(0.0).normalize_or_zero() * radius
            }
            Form::Hull(points) => farthest_of(points, way),
            Form::Triangles(triangles) => farthest_of(triangles.as_flattened(), way),
        })
    }
}

fn farthest_of(points: &[Vec3A], way: Vec3A) -> Vec3A {
    points.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap_or(Vec3A::NAN)
}

/// Whether a ray from the point meets the triangle. It goes at a slant, so as not to run along a room's edges.
fn crosses(point: Vec3A, corners: [Vec3A; 3]) -> bool {
    const SLANT: Vec3A = Vec3A::new(0.137, 1.0, 0.291);
    let [a, b, c] = corners.map(|corner| corner - point);
    let volume = a.cross(b).dot(c);
    [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(SLANT) * volume > 0.0)
}

/// The GJK algorithm, for two convex shapes that are known by their farthest points.
fn touch(first: impl Fn(Vec3A) -> Vec3A, second: impl Fn(Vec3A) -> Vec3A) -> bool {
    let farthest = |way: DVec3| {
        let way: Vec3A = way.normalize_or_zero().as_vec3().into();
        first(way).as_dvec3() - second(-way).as_dvec3()
    };
    let mut nearest = farthest(DVec3::X);
    let mut simplex = ArrayVec::<DVec3, 4>::from_iter([nearest]);
    for _ in 0..MOST_STEPS {
        if !nearest.is_finite() {
            return false;
        }
        if nearest.length() < TOUCHING || simplex.is_full() {
            break;
        }
        let next = farthest(-nearest);
        let gap = next.dot(nearest.normalize_or_zero());
        if gap > TOUCHING || gap.is_nan() {
            return false;
        }
        simplex.push(next);
        let faces = (1..1u32 << simplex.len()).map(|bits| {
            let corners = simplex.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1);
            corners.map(|(_, &corner)| corner).collect::<ArrayVec<_, 4>>()
        });
        let best = faces
            .filter_map(|face| Some((foot_on(&face)?, face)))
            .min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
        let Some(best) = best else { return false };
        (nearest, simplex) = best;
    }
    true
}

/// The point of a corner, an edge, a triangle or a tetrahedron that is nearest the origin, unless that is on its rim.
fn foot_on(corners: &[DVec3]) -> Option<DVec3> {
    let [x, y, z] =
        [1, 2, 3].map(|index| corners.get(index).map_or(DVec3::ZERO, |&corner| corner - corners[0]));
    let edges = DMat3::from_cols(x, y, z);
    let unused = DVec3::from([1, 2, 3].map(|index| f64::from(index >= corners.len())));
    let products = edges.transpose() * edges + DMat3::from_diagonal(unused);
    let shares = products.try_inverse()? * (edges.transpose() * -corners[0]);
    (shares.is_finite() && shares.min_element() >= 0.0 && shares.element_sum() <= 1.0)
        .then(|| corners[0] + edges * shares)
}
