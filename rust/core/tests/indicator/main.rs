#[path = "../common/mod.rs"]
mod common;
mod crowd;
mod dial;
mod edge;
mod lanes;
mod layout;
mod reference;
mod stacking;
mod store;
mod text;

use common::{SIZE, square_lens, view};
use glam::{Affine3A, Vec2, Vec3, Vec3A};
use sightline_core::draw::{Batch, DRAW_ORDER, DrawList, Layout, Pass, Picture, Quad};
use sightline_core::geometry::{Lens, Level, Rect};
use sightline_core::layer::Layer;
use sightline_core::marker::{Key, Marker, Style};
use sightline_core::view::{Frame, Placement};

/// A layer of one style under a camera at the origin.
struct Scene {
    layer: Layer<()>,
    pose: Affine3A,
    lens: Lens,
    keep_out: Vec<Rect>,
    max_shown: usize,
}

fn frame_of(pose: Affine3A, lens: Lens, keep_out: &[Rect]) -> Frame<'_> {
    let view = Some(view(pose, lens));
    Frame {
        view,
        size: SIZE,
        distance_origin: Vec3A::ZERO,
        feet: Vec3A::ZERO,
        level: Level::default(),
        edge_margin: 16.0,
        marker_scale: 1.0,
        keep_out,
        max_shown: 0,
        is_hidden: false,
        delta: 1.0 / 60.0,
    }
}

impl Scene {
    fn new(style: Style) -> Self {
        let mut layer = Layer::default();
        layer.markers.set_style(0, style);
        Self { layer, pose: Affine3A::IDENTITY, lens: square_lens(), keep_out: Vec::new(), max_shown: 0 }
    }

    fn add(&mut self, point: impl Into<Vec3>, priority: i32) -> Key {
        let (key, point) = (self.layer.add(()), point.into());
        let index = self.index(key);
        self.layer.markers.locate(index, point, point);
        self.layer.markers.describe(index, &Marker { priority, ..Marker::default() });
        key
    }

    fn index(&self, key: Key) -> usize {
        self.layer.markers.index_of(key).unwrap()
    }

    fn run(&mut self, frames: usize) {
        let frame = Frame { max_shown: self.max_shown, ..frame_of(self.pose, self.lens, &self.keep_out) };
        for _ in 0..frames {
            for due in self.layer.screen.unmeasured(&self.layer.markers, &frame) {
                let layout = Layout::stack(self.layer.markers.style_of(due.index), None, None);
                self.layer.markers.set_shape(
                    due.index,
                    layout.shape,
                    layout.bare(self.layer.markers.style_of(due.index), None, None).map(|bare| bare.shape),
                );
            }
            self.layer.update(&frame, frame.delta);
        }
    }

    fn placement(&self, key: Key) -> Placement {
        self.layer.screen.placement(&self.layer.markers, self.index(key))
    }

    fn placements(&self) -> impl Iterator<Item = Placement> {
        (0..self.layer.payloads.len()).map(|index| self.layer.screen.placement(&self.layer.markers, index))
    }

    fn shown_rects(&self) -> Vec<Rect> {
        self.placements().filter(|placement| placement.shown).map(|placement| placement.rect).collect()
    }

    /// Of the first group.
    fn paint(&self, picture: Picture, list: &mut DrawList, quads: &mut Vec<Quad>) {
        let markers = &self.layer.markers;
        self.layer.screen.draw(markers, list);
        let batch = Batch { markers, list, group: 0, style: &markers.styles()[0], grid: None, pixel: 1.0 };
        let (place, part) = Pass::parts(DRAW_ORDER).find(|(_, part)| part.picture() == picture).unwrap();
        quads.resize(part.most_quads(&batch), Quad::default());
        let count = batch.paint(place, part, quads);
        quads.truncate(count);
    }

    fn quads(&self, picture: Picture) -> Vec<Quad> {
        let mut quads = Vec::new();
        self.paint(picture, &mut DrawList::default(), &mut quads);
        quads
    }
}

/// The point that is at a pixel, at a depth.
fn behind_pixel(x: f32, y: f32, depth: f32) -> Vec3 {
    ((Vec2::new(x, y) - SIZE * 0.5) * Vec2::new(1.0, -1.0) / 360.0).extend(-1.0) * depth
}
