//! A figure's body, without what it swings or holds. It is measured a few times a second, and carried along in between.

use glam::{Affine3A, Mat3A, Vec3A};
use godot::prelude::*;
use sightline_core::geometry::{Aabb, BodyTracker, InverseOrNan, Level, OrientedBox, Solid, landmarks};
use sightline_core::marker::Anchoring;
use sightline_core::view::Sweep;

use super::actor::Bounds;
use super::extent::{extent_of, largest_scale};
use super::reader::Reader;

/// In seconds: between measurements of a body, and of how far a figure reaches while it is out of the picture.
const INTERVAL: f32 = 0.15;
const REACH_INTERVAL: f32 = 2.0;

/// What must be read from the engine, which may run scripts.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Reach,
    Body,
}

#[derive(Default)]
pub struct BodyBox {
    bounds: Bounds,
    tracker: BodyTracker,
    due_in: f32,
    /// The time that the tracker has yet to be told of.
    unstepped: f32,
    /// In the figure's own units. None until it is first needed.
    reach: Option<f32>,
    reach_due_in: f32,
    was_measured: bool,
    /// These are in the figure's own coordinates.
    local: Option<Aabb>,
    solids: Vec<Solid>,
    landmarks: Option<Vec<Vec3A>>,
}

impl BodyBox {
    #[inline]
    pub fn pass_time(&mut self, delta: f32) {
        self.due_in -= delta;
        self.reach_due_in -= delta;
        self.unstepped += delta;
    }

    /// Whether it has ever had this read. The first time costs far more.
    pub fn has_had(&self, need: Need) -> bool {
        if need == Need::Body { self.was_measured } else { self.reach.is_some() }
    }

    /// How far the whole figure reaches from its origin in the world, and whether that is due to be read again.
    #[inline]
    pub fn reach(&self, pose: &Affine3A) -> (f32, bool) {
        (self.reach.unwrap_or_default() * largest_scale(pose), self.reach_due_in <= 0.0)
    }

    #[inline]
    pub fn is_due(&self, node: InstanceId) -> bool {
        self.due_in <= 0.0 || !self.bounds.is_current(node)
    }

    /// `node` is in the tree. It may run scripts.
    pub fn read(&mut self, need: Need, node: &Gd<Node3D>, reader: &Reader) {
        // A crowd that comes into view together must not go on being measured together.
        let (id, pose) = (node.instance_id_unchecked(), reader.poses.of(node));
        let stagger = (id.to_i64() as u64).wrapping_mul(0x9e37_79b9) as u8 as f32 / 256.0;
        if need == Need::Reach {
            (self.reach, self.reach_due_in) =
                (Some(extent_of(node, |_| {}).radius), REACH_INTERVAL * (1.0 + stagger));
        } else if self.bounds.refresh(node, true) || self.due_in <= 0.0 {
            self.due_in = INTERVAL * if self.local.is_some() { 1.0 } else { 1.0 - stagger };
            self.measure(id, &pose, reader);
        }
    }

    /// The upright box and the footprint of a figure with that pose, as far as they are needed.
    /// Until it is measured, it is taken to be like `stand_in`.
    #[inline]
    pub fn boxes(
        &mut self,
        pose: &Affine3A,
        anchoring: Anchoring,
        level: &Level,
        stand_in: &mut Aabb,
    ) -> (Option<OrientedBox>, Option<OrientedBox>) {
        self.local = self.tracker.step(std::mem::take(&mut self.unstepped));
        if self.was_measured {
            *stand_in = self.local.unwrap_or_default();
        }
        let upright_box = anchoring.mode.uses_world_box().then(|| {
            let matrix3 = level.axes().unwrap_or(Mat3A::IDENTITY);
            let mut enclosure = OrientedBox::enclosure(&Affine3A { matrix3, translation: pose.translation });
            enclosure.add(*stand_in, pose);
            enclosure.finish()
        });
        let footprint = anchoring.needs_footprint.then(|| OrientedBox::placed(*stand_in, pose));
        (upright_box, footprint)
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
        self.was_measured = true;
        let to_figure = Some(pose.inverse_or_nan()).filter(|inverse| inverse.is_finite());
        let (parts, solids): (Vec<_>, Vec<_>) =
            to_figure.iter().flat_map(|to_figure| self.bounds.body_parts(id, to_figure, reader)).unzip();
        let is_body = self.tracker.measure(&parts);
        self.solids =
            solids.into_iter().zip(is_body).filter_map(|(solid, is_body)| is_body.then_some(solid)).collect();
        self.landmarks = None;
    }
}
