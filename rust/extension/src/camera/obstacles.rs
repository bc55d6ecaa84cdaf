//! The physics world, as the camera's collision sees it.

use glam::Vec3A;
use godot::classes::{PhysicsShapeQueryParameters3D, SphereShape3D};
use godot::prelude::*;
use sightline_core::camera::{Contact, Contacts, Obstacles};
use sightline_core::geometry::RayHit;

use crate::binding::{NodeRef, ToEngine, ToGlam};
use crate::world::{Excluded, Exclusions, Rays, Space, actor_of};

const MOST_SPHERES: usize = 48;
/// A cast may stop this many metres short of what it met.
const CAST_SHORTFALL: f32 = 0.05;

/// What blocks a camera.
pub struct Blockers {
    pub enabled: bool,
    pub mask: u32,
    pub exceptions: Vec<NodeRef<Node>>,
    /// Made on first use, since a constructor may run on a loading thread.
    sweeper: Option<Sweeper>,
}

impl Default for Blockers {
    fn default() -> Self {
        Self { enabled: true, mask: 1, exceptions: Vec::new(), sweeper: None }
    }
}

impl Blockers {
    /// None if nothing does. The target and `others` never do.
    pub fn enter(
        &mut self,
        camera: &Node3D,
        target: Option<&Gd<Node3D>>,
        others: &[NodeRef<Node>],
    ) -> Option<World<'_>> {
        self.exceptions.retain(|node| node.get().is_some());
        let space = self.enabled.then(|| Space::open(camera))??;
        Some(self.sweeper.get_or_insert_default().enter(space, self.mask, target, [&self.exceptions, others]))
    }
}

/// The query objects, kept from frame to frame.
struct Sweeper {
    rays: Rays,
    query: Gd<PhysicsShapeQueryParameters3D>,
    /// Resizing one sphere would rebuild it in the physics server several times a frame.
    spheres: Vec<(f32, Gd<SphereShape3D>)>,
    exclusions: Exclusions,
    /// From `query`.
    excluded: Excluded,
}

impl Default for Sweeper {
    fn default() -> Self {
        let query = PhysicsShapeQueryParameters3D::new_gd();
        Self {
            rays: Rays::default(),
            query,
            spheres: Vec::new(),
            exclusions: Exclusions::default(),
            excluded: Excluded::default(),
        }
    }
}

impl Sweeper {
    fn enter(
        &mut self,
        space: Space,
        mask: u32,
        target: Option<&Gd<Node3D>>,
        exceptions: [&[NodeRef<Node>]; 2],
    ) -> World<'_> {
        let actor = target.map(|target| actor_of(&target.clone().upcast()));
        let exceptions = exceptions.into_iter().flatten().filter_map(|node| node.get().cloned());
        if let Some(excluded) = self.exclusions.under(actor.into_iter().chain(exceptions)) {
            self.rays.set_excluded(excluded.clone());
            self.query.set_exclude(&excluded.bodies);
            self.excluded = excluded;
        }
        self.rays.set_mask(mask);
        self.query.set_collision_mask(mask);
        World { sweeper: self, space }
    }
}

pub struct World<'a> {
    sweeper: &'a mut Sweeper,
    space: Space,
}

impl World<'_> {
    fn place_sphere(&mut self, centre: Vec3A, radius: f32, motion: Vec3A) {
        let Sweeper { query, spheres, .. } = &mut *self.sweeper;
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

    /// Leaves out the bodies of excepted GridMaps that a sphere is in. Returns whether it found any.
    fn learn_grids(&mut self, centre: Vec3A, radius: f32) -> bool {
        let known = self.sweeper.excluded.bodies.len();
        while self.sweeper.excluded.has_grids() {
            self.place_sphere(centre, radius, Vec3A::ZERO);
            let Sweeper { query, excluded, .. } = &mut *self.sweeper;
            let hits = self.space.state.intersect_shape(&*query);
            if hits.iter_shared().filter(|hit| excluded.learn(hit)).count() == 0 {
                break;
            }
            query.set_exclude(&excluded.bodies);
        }
        self.sweeper.excluded.bodies.len() > known
    }
}

impl Obstacles for World<'_> {
    fn ray(&mut self, from: Vec3A, to: Vec3A) -> Option<RayHit> {
        let hit = self.sweeper.rays.cast(&mut self.space, from, to);
        self.sweeper.rays.surface_of(&hit)
    }

    fn cast(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> Option<(f32, f32)> {
        loop {
            self.place_sphere(from, radius, motion);
            let (free, blocked) = match *self.space.state.cast_motion(&self.sweeper.query).as_slice() {
                [free, blocked] if (0.0..1.0).contains(&free) && blocked >= free => (free, blocked.min(1.0)),
                _ => return None,
            };
            if !self.learn_grids(from + motion * blocked, radius + CAST_SHORTFALL) {
                return Some((free, blocked));
            }
        }
    }

    fn contacts(&mut self, centre: Vec3A, radius: f32) -> Contacts {
        self.learn_grids(centre, radius);
        self.place_sphere(centre, radius, Vec3A::ZERO);
        let most = Contacts::new().capacity();
        let points = self.space.state.collide_shape_ex(&self.sweeper.query).max_results(most as i32).done();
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
        self.learn_grids(centre, radius);
        self.place_sphere(centre, radius, Vec3A::ZERO);
        !self.space.state.intersect_shape_ex(&self.sweeper.query).max_results(1).done().is_empty()
    }
}
