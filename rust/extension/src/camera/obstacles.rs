//! The physics world, as the camera's collision sees it.

use glam::Vec3A;
use godot::classes::{PhysicsShapeQueryParameters3D, SphereShape3D};
use godot::prelude::*;
use sightline_core::camera::Obstacles;

use crate::scene::{Exclusions, Rays, Space, actor_of};
use crate::support::{NodeRef, ToEngine, ToGlam};

const MOST_SPHERES: usize = 16;
const MOST_CONTACTS: i32 = 8;
/// The sine of an angle. A contact that grazes an edge would otherwise send a sweep back without limit.
const SHALLOWEST_APPROACH: f32 = 0.1;
/// How far off a surface a sphere is taken to be clear of it, or sure to be in it, in metres.
const CONTACT_MARGIN: f32 = 0.01;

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

    /// The share of the motion at which a sphere first touches what it overlaps at `blocked`.
    ///
    /// Godot Physics halves a motion only eight times, and lets a sphere sink centimetres into a
    /// large box. Both show as jitter. Its contacts are exact.
    fn back_out(&mut self, from: Vec3A, motion: Vec3A, radius: f32, blocked: f32) -> Option<f32> {
        let (way, length) = motion.normalize_and_length();
        let overshoots = self.pushes(from + motion * blocked, radius).filter_map(|push| {
            let approach = -push.try_normalize()?.dot(way);
            (approach > 0.0).then(|| push.length() / approach.max(SHALLOWEST_APPROACH))
        });
        overshoots.reduce(f32::max).map(|overshoot| (blocked - overshoot / length).max(0.0))
    }

    /// The share of the motion at which a sphere touches the flat surface that is straight ahead of
    /// it, if it meets nothing sooner. A cast that hits costs four times as much as one that does not.
    fn stop_at_wall(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> Option<f32> {
        let hit = self.probe.rays.cast(&mut self.space, from, from + motion);
        let wall = self.probe.rays.surface_of(&hit)?;
        let (gap, closing) = ((from - wall.position).dot(wall.normal) - radius, -motion.dot(wall.normal));
        if gap < 0.0 || closing < SHALLOWEST_APPROACH * motion.length() {
            return None;
        }
        let (clear, sunk) = ((gap - CONTACT_MARGIN) / closing, (gap + CONTACT_MARGIN) / closing);
        let is_clear = clear <= 0.0 || self.cast(from, motion * clear, radius).0 == 1.0;
        is_clear.then(|| self.back_out(from, motion, radius, sunk)).flatten()
    }

    /// For each contact of a sphere, the move that would undo it.
    fn pushes(&mut self, centre: Vec3A, radius: f32) -> impl Iterator<Item = Vec3A> + use<> {
        self.place_sphere(centre, radius, Vec3A::ZERO);
        let points = self.space.state.collide_shape_ex(&self.probe.query).max_results(MOST_CONTACTS).done();
        // Points come in pairs: one on the sphere, then one on the body.
        (0..points.len() / 2)
            .map(move |pair| (points.at(pair * 2 + 1) - points.at(pair * 2)).to_glam())
            .filter(|push| push.is_finite())
    }
}

impl Obstacles for World<'_> {
    fn ray(&mut self, from: Vec3A, motion: Vec3A) -> f32 {
        let hit = self.probe.rays.cast(&mut self.space, from, from + motion);
        self.probe.rays.position_of(&hit).map_or(1.0, |position| position.distance(from) / motion.length())
    }

    fn sweep(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> f32 {
        self.stop_at_wall(from, motion, radius).unwrap_or_else(|| match self.cast(from, motion, radius) {
            (free, blocked) if free < 1.0 => self.back_out(from, motion, radius, blocked).unwrap_or(free),
            _ => 1.0,
        })
    }

    /// Godot Physics sometimes sweeps right into a very large box. Its rays do not.
    fn sweep_surely(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> f32 {
        let reach = match self.ray(from, motion) {
            share if share < 1.0 => (share - radius * 0.5 / motion.length()).max(0.0),
            _ => 1.0,
        };
        let (free, blocked) = self.cast(from, motion, radius);
        self.back_out(from, motion, radius, blocked.min(reach)).unwrap_or(free.min(reach))
    }

    fn escape(&mut self, centre: Vec3A, radius: f32) -> Option<Vec3A> {
        self.pushes(centre, radius).max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}
