//! The physics world, as the camera's collision sees it.

use glam::Vec3A;
use godot::classes::{PhysicsShapeQueryParameters3D, SphereShape3D};
use godot::prelude::*;
use sightline_core::camera::{Contact, Contacts, Obstacles};
use sightline_core::geometry::RayHit;

use crate::binding::{NodeRef, ToEngine, ToGlam};
use crate::world::{Exclusions, Rays, Space, actor_of};

const MOST_SPHERES: usize = 48;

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
        exceptions: [&[NodeRef<Node>]; 2],
    ) -> World<'_> {
        let actor = target.map(|target| actor_of(&target.clone().upcast()));
        let exceptions = exceptions.into_iter().flatten().filter_map(|node| node.get().cloned());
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
}

impl Obstacles for World<'_> {
    fn ray(&mut self, from: Vec3A, to: Vec3A) -> Option<RayHit> {
        let hit = self.probe.rays.cast(&mut self.space, from, to);
        self.probe.rays.surface_of(&hit)
    }

    fn cast(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> Option<(f32, f32)> {
        self.place_sphere(from, radius, motion);
        match *self.space.state.cast_motion(&self.probe.query).as_slice() {
            [free, blocked] if (0.0..1.0).contains(&free) && blocked >= free => {
                Some((free, blocked.min(1.0)))
            }
            _ => None,
        }
    }

    fn contacts(&mut self, centre: Vec3A, radius: f32) -> Contacts {
        self.place_sphere(centre, radius, Vec3A::ZERO);
        let most = Contacts::new().capacity();
        let points = self.space.state.collide_shape_ex(&self.probe.query).max_results(most as i32).done();
        // Points come in pairs: one on the sphere, then one on the body.
        let contacts = (0..points.len() / 2).filter_map(|pair| {
            let (on_sphere, point) = (points.at(pair * 2).to_glam(), points.at(pair * 2 + 1).to_glam());
            Some(Contact {
                point,
                normal: (point - on_sphere).try_normalize()?,
                depth: point.distance(on_sphere),
            })
        });
        contacts.take(most).collect()
    }

    fn overlaps(&mut self, centre: Vec3A, radius: f32) -> bool {
        self.place_sphere(centre, radius, Vec3A::ZERO);
        !self.space.state.intersect_shape_ex(&self.probe.query).max_results(1).done().is_empty()
    }
}
