//! Between the engine's maths types and glam's.

use glam::{Affine2, Affine3A, Mat3A, Vec2, Vec3A, Vec4};
use godot::prelude::*;
use sightline_core::geometry::{self, Rect};

pub trait ToGlam {
    type Glam;
    fn to_glam(self) -> Self::Glam;
}

pub trait ToEngine {
    type Engine;
    fn to_engine(self) -> Self::Engine;
}

macro_rules! both_ways {
    ($engine:ty, $glam:ty, |$from_engine:ident| $to_glam:expr, |$from_glam:ident| $to_engine:expr) => {
        impl ToGlam for $engine {
            type Glam = $glam;

            #[inline]
            fn to_glam(self) -> $glam {
                let $from_engine = self;
                $to_glam
            }
        }

        impl ToEngine for $glam {
            type Engine = $engine;

            #[inline]
            fn to_engine(self) -> $engine {
                let $from_glam = self;
                $to_engine
            }
        }
    };
}

both_ways!(Vector2, Vec2, |v| Vec2::new(v.x, v.y), |v| Vector2::new(v.x, v.y));
both_ways!(Vector3, Vec3A, |v| Vec3A::new(v.x, v.y, v.z), |v| Vector3::new(v.x, v.y, v.z));
both_ways!(Color, Vec4, |c| Vec4::new(c.r, c.g, c.b, c.a), |v| Color::from_rgba(v.x, v.y, v.z, v.w));
both_ways!(Rect2, Rect, |r| Rect::new(r.position.to_glam(), r.size.to_glam()), |r| {
    Rect2::new(r.min.to_engine(), r.size().to_engine())
});
both_ways!(Aabb, geometry::Aabb, |b| geometry::Aabb::between(b.position.to_glam(), b.end().to_glam()), |b| {
    Aabb::new(b.min().to_engine(), (b.half * 2.0).to_engine())
});
both_ways!(
    Transform2D,
    Affine2,
    |t| Affine2::from_cols(t.a.to_glam(), t.b.to_glam(), t.origin.to_glam()),
    |t| Transform2D::from_cols(t.x_axis.to_engine(), t.y_axis.to_engine(), t.translation.to_engine())
);
both_ways!(
    Basis,
    Mat3A,
    |b| Mat3A::from_cols(b.col_a().to_glam(), b.col_b().to_glam(), b.col_c().to_glam()),
    |m| Basis::from_cols(m.x_axis.to_engine(), m.y_axis.to_engine(), m.z_axis.to_engine())
);
both_ways!(
    Transform3D,
    Affine3A,
    |t| Affine3A { matrix3: t.basis.to_glam(), translation: t.origin.to_glam() },
    |t| Transform3D::new(t.matrix3.to_engine(), t.translation.to_engine())
);
