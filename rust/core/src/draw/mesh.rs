//! Flat shapes with smooth edges, all in one draw call.

use glam::{Vec2, Vec4};

/// A corner sharper than this has its soft edge cut short.
const LONGEST_MITRE: f32 = 3.0;

/// Outlines are convex, and run clockwise on the screen.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// The width of a soft edge: one physical pixel.
    feather: f32,
    pub points: Vec<Vec2>,
    pub colors: Vec<Vec4>,
    pub indices: Vec<i32>,
}

impl Mesh {
    pub fn clear(&mut self, feather: f32) {
        self.feather = feather;
        self.points.clear();
        self.colors.clear();
        self.indices.clear();
    }

    /// `color` is asked for each corner.
    pub fn fill(&mut self, outline: &[Vec2], color: impl Fn(Vec2) -> Vec4) {
        let (first, half) = (self.points.len() as i32, self.feather * 0.5);
        self.add_loops(outline, &[(-half, 1.0), (half, 0.0)], color);
        self.indices.extend(
            (2..outline.len() as i32).flat_map(|corner| [0, corner - 1, corner].map(|at| first + at * 2)),
        );
    }

    pub fn stroke(&mut self, outline: &[Vec2], width: f32, color: Vec4) {
        let (inner, alpha) = ((width - self.feather).max(0.0) * 0.5, (width / self.feather).min(1.0));
        let outer = inner + self.feather;
        self.add_loops(outline, &[(-outer, 0.0), (-inner, alpha), (inner, alpha), (outer, 0.0)], |_| color);
    }

    /// A level band with hard edges, whose colour changes from each x to the next.
    pub fn band(&mut self, top: f32, bottom: f32, stops: impl Iterator<Item = (f32, Vec4)>) {
        for (number, (x, color)) in stops.enumerate() {
            let at = self.points.len() as i32;
            self.points.extend([Vec2::new(x, top), Vec2::new(x, bottom)]);
            self.colors.extend([color; 2]);
            if number > 0 {
                self.add_quad([at - 2, at, at + 1, at - 1]);
            }
        }
    }

    /// Copies of the outline, each moved outward by an offset and with an opacity, and the strips between them.
    fn add_loops(&mut self, outline: &[Vec2], loops: &[(f32, f32)], color: impl Fn(Vec2) -> Vec4) {
        let (first, count) = (self.points.len(), outline.len());
        for (number, &corner) in outline.iter().enumerate() {
            let next = (number + 1) % count;
            let [before, after] = [corner - outline[(number + count - 1) % count], outline[next] - corner]
                .map(|side| -side.normalize_or_zero().perp());
            let mitre =
                ((before + after) / (1.0 + before.dot(after)).max(1e-3)).clamp_length_max(LONGEST_MITRE);
            self.points.extend(loops.iter().map(|&(offset, _)| corner + mitre * offset));
            let color = color(corner);
            self.colors.extend(loops.iter().map(|&(_, alpha)| color * Vec4::ONE.with_w(alpha)));
            for strip in 1..loops.len() {
                let [here, there] =
                    [number, next].map(|corner| (first + corner * loops.len() + strip) as i32);
                self.add_quad([here, there, there - 1, here - 1]);
            }
        }
    }

    fn add_quad(&mut self, [a, b, c, d]: [i32; 4]) {
        self.indices.extend([a, b, c, a, c, d]);
    }
}
