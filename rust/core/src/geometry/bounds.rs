use glam::{Affine3A, BVec3A, Mat3A, Vec3A};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    pub centre: Vec3A,
    pub half: Vec3A,
}

impl Aabb {
    #[inline]
    pub fn between(a: Vec3A, b: Vec3A) -> Self {
        Self { centre: (a + b) * 0.5, half: (b - a).abs() * 0.5 }
    }

    #[inline]
    pub fn point(centre: Vec3A) -> Self {
        Self { centre, half: Vec3A::ZERO }
    }

    pub fn around(points: impl IntoIterator<Item = Vec3A>) -> Option<Self> {
        points.into_iter().map(Self::point).reduce(Self::union)
    }

    #[inline]
    pub fn min(self) -> Vec3A {
        self.centre - self.half
    }

    #[inline]
    pub fn max(self) -> Vec3A {
        self.centre + self.half
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        (self.centre + self.half).is_finite()
    }

    #[inline]
    pub fn point_at(self, fraction: Vec3A) -> Vec3A {
        self.centre + self.half * (fraction * 2.0 - 1.0)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::between(self.min().min(other.min()), self.max().max(other.max()))
    }

    /// The axis-aligned box around this one once it is transformed.
    #[inline]
    pub fn transformed(self, by: &Affine3A) -> Self {
        Self { centre: by.transform_point3a(self.centre), half: by.matrix3.abs() * self.half }
    }

    #[inline]
    pub fn nearest_to(self, point: Vec3A) -> Vec3A {
        point.max(self.min()).min(self.max())
    }

    /// How far along a ray it is first met: 0 from inside.
    pub fn ray_entry(self, from: Vec3A, direction: Vec3A) -> Option<f32> {
        let nonzero = Vec3A::select(direction.cmpeq(Vec3A::ZERO), Vec3A::splat(1e-20), direction);
        let (a, b) = ((self.min() - from) / nonzero, (self.max() - from) / nonzero);
        let entry = a.min(b).max_element().max(0.0);
        (entry <= a.max(b).min_element()).then_some(entry)
    }
}

/// The box round the bulkiest of some parts: a figure's body, and not the sword that it swings.
///
/// Each part is given with its own volume, which a box in the world's axes overstates as the part turns.
pub fn bulk(parts: &[(Aabb, f32)]) -> Option<Aabb> {
    const LEAST_SHARE: f32 = 0.15;
    let largest = parts.iter().map(|&(_, volume)| volume).reduce(f32::max)?;
    parts
        .iter()
        .filter(|&&(_, volume)| volume >= largest * LEAST_SHARE)
        .map(|&(aabb, _)| aabb)
        .reduce(Aabb::union)
}

/// A box in a node's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrientedBox {
    /// A rotation and a translation only, so that `local` is in metres.
    pub frame: Affine3A,
    pub local: Aabb,
}

impl OrientedBox {
    /// Pairs of indices into [`Self::corners`].
    pub const EDGES: [(usize, usize); 12] =
        [(0, 1), (2, 3), (4, 5), (6, 7), (0, 2), (1, 3), (4, 6), (5, 7), (0, 4), (1, 5), (2, 6), (3, 7)];

    pub fn point(position: Vec3A) -> Self {
        Self { frame: Affine3A::from_translation(position.into()), local: Aabb::default() }
    }

    /// A box that is in the coordinates of a node with that pose.
    pub fn placed(part: Aabb, pose: &Affine3A) -> Self {
        let mut enclosure = Self::enclosure(pose);
        enclosure.add(part, pose);
        enclosure.finish()
    }

    /// Starts a box in the axes of `node`.
    pub fn enclosure(node: &Affine3A) -> Enclosure {
        Enclosure {
            frame: Affine3A { matrix3: rotation_of(node), translation: node.translation },
            local: None,
        }
    }

    pub fn centre(&self) -> Vec3A {
        self.to_world(self.local.centre)
    }

    pub fn corners(&self) -> [Vec3A; 8] {
        std::array::from_fn(|index| {
            let high = BVec3A::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
            self.to_world(Vec3A::select(high, self.local.max(), self.local.min()))
        })
    }

    pub fn nearest_to(&self, point: Vec3A) -> Vec3A {
        self.to_world(self.local.nearest_to(self.to_local(point)))
    }

    pub fn ray_entry(&self, from: Vec3A, direction: Vec3A) -> Option<f32> {
        self.local.ray_entry(self.to_local(from), self.frame.matrix3.transpose() * direction)
    }

    fn to_world(self, point: Vec3A) -> Vec3A {
        self.frame.transform_point3a(point)
    }

    fn to_local(self, point: Vec3A) -> Vec3A {
        self.frame.matrix3.transpose() * (point - self.frame.translation)
    }
}

/// An [`OrientedBox`] that is being grown around parts.
#[derive(Debug)]
pub struct Enclosure {
    frame: Affine3A,
    local: Option<Aabb>,
}

impl Enclosure {
    /// `pose` is the part's world transform.
    #[inline]
    pub fn add(&mut self, part: Aabb, pose: &Affine3A) {
        let inverse = self.frame.matrix3.transpose();
        // Subtracting before rotating keeps the precision far from the world's origin.
        let translation = inverse * (pose.translation - self.frame.translation);
        let part = part.transformed(&Affine3A { matrix3: inverse * pose.matrix3, translation });
        self.local = Some(self.local.map_or(part, |local| local.union(part)));
    }

    /// With no parts, the node's origin.
    pub fn finish(self) -> OrientedBox {
        OrientedBox {
            frame: self.frame,
            local: self.local.filter(|local| local.is_finite()).unwrap_or_default(),
        }
    }
}

/// A transform's axes without scale or shear. The world's, where it has collapsed.
pub fn rotation_of(transform: &Affine3A) -> Mat3A {
    let axes = || {
        let x = transform.matrix3.x_axis.try_normalize()?;
        let z = x.cross(transform.matrix3.y_axis).try_normalize()?;
        Some(Mat3A::from_cols(x, z.cross(x), z))
    };
    axes().unwrap_or(Mat3A::IDENTITY)
}
