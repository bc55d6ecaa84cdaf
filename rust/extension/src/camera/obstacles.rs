//! The physics world, as the camera's collision sees it.

use glam::Vec3A;
use godot::classes::{PhysicsShapeQueryParameters3D, SphereShape3D};
use godot::prelude::*;
use sightline_core::camera::Obstacles;

use crate::scene::{Exclusions, Rays, Space, actor_of};
use crate::support::{NodeRef, ToEngine, ToGlam};

const MOST_SPHERES: usize = 16;
const MOST_CONTACTS: i32 = 8;
/// A sweep that is vaguer than this, in metres, is repeated over its last stretch.
const PRECISION: f32 = 0.001;

/// The query objects, kept from frame to frame.
pub struct Probe {
    rays: Rays,
    query: Gd<PhysicsShapeQueryParameters3D>,
    /// Resizing one sphere would rebuild it in the physics server several times a frame.
    spheres: Vec<(f32, Gd<SphereShape3D>)>,
    exclusions: Exclusions,
}

impl Default for Probe {
    fn default() -> Self {
        let query = PhysicsShapeQueryParameters3D::new_gd();
        Self { rays: Rays::default(), query, spheres: Vec::new(), exclusions: Exclusions::default() }
    }
}

impl Probe {
    pub fn enter(
        &mut self,
        space: Space,
        mask: u32,
        target: Option<&Gd<Node3D>>,
        exceptions: &[NodeRef<Node>],
    ) -> World<'_> {
        let actor = target.map(|target| actor_of(&target.clone().upcast()));
        let exceptions = exceptions.iter().filter_map(|node| node.get().cloned());
        if let (bodies, true) = self.exclusions.under(actor.into_iter().chain(exceptions)) {
            self.rays.set_excluded(bodies);
            self.query.set_exclude(bodies);
        }
        self.rays.set_mask(mask);
        self.query.set_collision_mask(mask);
        World { probe: self, space }
    }
}

pub struct World<'a> {
    probe: &'a mut Probe,
    space: Space,
}

impl World<'_> {
    fn place_sphere(&mut self, centre: Vec3A, radius: f32, motion: Vec3A) {
        let Probe { query, spheres, .. } = &mut *self.probe;
        let index = spheres.iter().position(|&(known, _)| known == radius).unwrap_or_else(|| {
            if spheres.len() == MOST_SPHERES {
                spheres.clear();
            }
            let mut sphere = SphereShape3D::new_gd();
            sphere.set_radius(radius);
            self.space.wait_for_server();
            spheres.push((radius, sphere));
            spheres.len() - 1
        });
        query.set_shape_rid(spheres[index].1.get_rid());
        query.set_transform(Transform3D::new(Basis::IDENTITY, centre.to_engine()));
        query.set_motion(motion.to_engine());
    }

    /// The last share of the motion that is known to be free, and the first that is known not to be.
    fn cast(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> (f32, f32) {
        self.place_sphere(from, radius, motion);
        match *self.space.state.cast_motion(&self.probe.query).as_slice() {
            [free, blocked] if free >= 0.0 && blocked >= free => (free.min(1.0), blocked.min(1.0)),
            _ => (1.0, 1.0),
        }
    }
}

impl Obstacles for World<'_> {
    fn ray(&mut self, from: Vec3A, motion: Vec3A) -> f32 {
        let hit = self.probe.rays.cast(&mut self.space, from, from + motion);
        self.probe.rays.position_of(&hit).map_or(1.0, |position| position.distance(from) / motion.length())
    }

    /// Godot Physics halves the motion only eight times, which leaves steps of 2 cm that show as jitter.
    fn sweep(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> f32 {
        let (free, blocked) = self.cast(from, motion, radius);
        let doubt = blocked - free;
        if doubt * motion.length() <= PRECISION {
            return free;
        }
        let start = (free - doubt).max(0.0);
        let span = blocked + doubt - start;
        match self.cast(from + motion * start, motion * span, radius).0 {
            share if share < 1.0 => (start + span * share).min(1.0),
            _ => free,
        }
    }

    fn escape(&mut self, centre: Vec3A, radius: f32) -> Option<Vec3A> {
        self.place_sphere(centre, radius, Vec3A::ZERO);
        let points = self.space.state.collide_shape_ex(&self.probe.query).max_results(MOST_CONTACTS).done();
        // Points come in pairs: one on the sphere, then one on the body.
        let pushes =
            (0..points.len() / 2).map(|pair| (points.at(pair * 2 + 1) - points.at(pair * 2)).to_glam());
        pushes
            .filter(|push| push.is_finite())
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}
