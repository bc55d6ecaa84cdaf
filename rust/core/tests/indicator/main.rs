#[path = "../common/mod.rs"]
mod common;
mod crowd;
mod edge;
mod store;
mod text;

use common::{SIZE, square_lens, view};
use glam::{Affine3A, Vec2, Vec3, Vec3A};
use sightline_core::geometry::Rect;
use sightline_core::indicator::{Field, Frame, Key, Layout, Marker, Placement, Style};

/// A field of one style under a camera at the origin.
struct Scene {
    field: Field<()>,
    pose: Affine3A,
    keep_out: Vec<Rect>,
    max_shown: usize,
}

impl Scene {
    fn new(style: Style) -> Self {
        let mut field = Field::default();
        field.styles.push(style);
        Self { field, pose: Affine3A::IDENTITY, keep_out: Vec::new(), max_shown: 0 }
    }

    fn add(&mut self, point: impl Into<Vec3>, priority: i32) -> Key {
        let point = point.into();
        self.field.add(Marker { origin: point, anchor: point, priority, ..Marker::default() }, ())
    }

    fn run(&mut self, frames: usize) {
        let frame = Frame {
            view: Some(view(self.pose, square_lens())),
            size: SIZE,
            distance_origin: Vec3A::ZERO,
            edge_margin: 16.0,
            keep_out: &self.keep_out,
            max_shown: self.max_shown,
            delta: 1.0 / 60.0,
            unpaused_delta: 1.0 / 60.0,
        };
        for _ in 0..frames {
            self.field.update(&frame, |_, _, style, _| Layout::stack(style, None, None));
        }
    }

    fn placement(&self, key: Key) -> &Placement {
        &self.field.placements[self.field.index_of(key).unwrap()]
    }

    fn shown_rects(&self) -> Vec<Rect> {
        let shown =
            self.field.placements.iter().zip(&self.field.markers).filter(|(placement, _)| placement.shown);
        shown.map(|(placement, marker)| placement.rect(marker)).collect()
    }
}

/// The point that is at a pixel, at a depth.
fn behind_pixel(x: f32, y: f32, depth: f32) -> Vec3 {
    ((Vec2::new(x, y) - SIZE * 0.5) * Vec2::new(1.0, -1.0) / 360.0).extend(-1.0) * depth
}
