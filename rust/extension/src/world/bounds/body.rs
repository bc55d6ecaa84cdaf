//! A figure's body, without what it swings or holds. It is measured a few times a second, and carried along in between.

use glam::{Affine3A, Mat3A, Vec3, Vec3A};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, BodyTracker, Level, OrientedBox, Solid, landmarks};
use sightline_core::marker::Anchoring;
use sightline_core::view::Sweep;

use super::actor::Bounds;
use super::reader::Reader;

/// In seconds.
const INTERVAL: f32 = 0.15;

#[derive(Default)]
pub struct BodyBox {
    bounds: Bounds,
    tracker: BodyTracker,
    due_in: f32,
    /// These are in the figure's own coordinates.
    local: Option<Aabb>,
    solids: Vec<Solid>,
    landmarks: Option<Vec<Vec3A>>,
}

impl BodyBox {
    /// As [`Bounds::anchor`], `delta` seconds after the last time. It may run scripts.
    pub fn anchor(
        &mut self,
        node: &Gd<Node3D>,
        origin: Vec3,
        anchoring: Anchoring,
        level: &Level,
        reader: &Reader,
        delta: f32,
    ) -> (Vec3, Option<OrientedBox>) {
        let pose = reader.poses.of(node);
        self.due_in -= delta;
        if self.bounds.refresh(node, true) || self.due_in <= 0.0 {
            self.measure(node.instance_id_unchecked(), &pose, reader);
        }
        self.local = self.tracker.step(delta);
        let upright_box = anchoring.mode.uses_world_box().then(|| {
            let matrix3 = level.axes().unwrap_or(Mat3A::IDENTITY);
            let mut enclosure = OrientedBox::enclosure(&Affine3A { matrix3, translation: pose.translation });
            enclosure.add(self.local.unwrap_or_default(), &pose);
            enclosure.finish()
        });
        let footprint = anchoring.needs_footprint.then(|| self.placed(&pose));
        (anchoring.anchor(origin, upright_box, footprint), footprint)
    }

    /// It has not been followed for a while, so it is measured afresh.
    pub fn skip_ahead(&mut self) {
        if self.local.take().is_some() {
            self.due_in = 0.0;
            self.tracker.restart();
        }
    }

    pub fn placed(&self, pose: &Affine3A) -> OrientedBox {
        OrientedBox::placed(self.local.unwrap_or_default(), pose)
    }

    /// Points on its surface, for a figure with that pose.
    pub fn landmarks(&mut self, pose: &Affine3A) -> Vec<Vec3A> {
        let points =
            self.landmarks.get_or_insert_with(|| landmarks(&mut self.solids).take(Sweep::POINTS).collect());
        points.iter().map(|&point| pose.transform_point3a(point)).collect()
    }

    fn measure(&mut self, id: InstanceId, pose: &Affine3A, reader: &Reader) {
        // A crowd that comes into view together must not go on being measured together.
        let stagger = (id.to_i64() % 8) as f32 / 8.0;
        self.due_in = INTERVAL * if self.local.is_some() { 1.0 } else { 1.0 - stagger };
        let to_figure = Some(pose.inverse()).filter(|inverse| inverse.is_finite());
        let (parts, solids): (Vec<_>, Vec<_>) =
            to_figure.iter().flat_map(|to_figure| self.bounds.body_parts(id, to_figure, reader)).unzip();
        let is_body = self.tracker.measure(&parts);
        self.solids =
            solids.into_iter().zip(is_body).filter_map(|(solid, is_body)| is_body.then_some(solid)).collect();
        self.landmarks = None;
    }
}
