//! The engine's queries, as the core's collision asks them.

use glam::{Affine3A, Vec3A};
use godot::classes::{PhysicsShapeQueryParameters3D, SphereShape3D};
use godot::prelude::*;
use sightline_core::camera::{Contact, Contacts, Intruder, MOST_PASSING, Obstacles};
use sightline_core::geometry::{Form, RayHit, Volume};

use crate::binding::{ToEngine, ToGlam};
use crate::world::{Excluded, Rays, Space, collider_of, is_made_to_move, volumes_of};

const MOST_SPHERES: usize = 48;
/// A cast may stop this many metres short of what it met.
const CAST_SHORTFALL: f32 = 0.05;
/// A body that is no deeper in the target than this is resting on it.
const GRAZE: f32 = 0.1;

/// The query objects, kept from frame to frame.
pub struct Sweeper {
    rays: Rays,
    query: Gd<PhysicsShapeQueryParameters3D>,
    /// Resizing one sphere would rebuild it in the physics server several times a frame.
    spheres: Vec<(f32, Gd<SphereShape3D>)>,
    /// What `query` has, as do the next two. Each write is a call of the engine.
    excluded: Excluded,
    mask: Option<u32>,
    radius: Option<f32>,
}

impl Default for Sweeper {
    fn default() -> Self {
        let query = PhysicsShapeQueryParameters3D::new_gd();
        Self {
            rays: Rays::default(),
            query,
            spheres: Vec::new(),
            excluded: Excluded::default(),
            mask: None,
            radius: None,
        }
    }
}

impl Sweeper {
    pub fn exclude(&mut self, excluded: Excluded) {
        self.rays.set_excluded(excluded.clone());
        self.query.set_exclude(&excluded.bodies);
        self.excluded = excluded;
    }

    pub fn set_mask(&mut self, mask: u32) {
        if self.mask.replace(mask) != Some(mask) {
            self.rays.set_mask(mask);
            self.query.set_collision_mask(mask);
        }
    }
}

pub struct World<'a> {
    pub space: Space,
    pub sweeper: &'a mut Sweeper,
    /// Each of these meets one of the frame's passing groups alone.
    pub passing: &'a mut [Option<Sweeper>; MOST_PASSING],
    /// The group whose sweeper has changed places with `sweeper`.
    pub singled_out: Option<usize>,
    pub actor: Option<Gd<Node>>,
}

impl World<'_> {
    fn place_sphere(&mut self, centre: Vec3A, radius: f32, motion: Vec3A) {
        let Sweeper { query, spheres, radius: last_radius, .. } = &mut *self.sweeper;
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
        if last_radius.replace(radius) != Some(radius) {
            query.set_shape_rid(spheres[index].1.get_rid());
        }
        query.set_transform(Transform3D::new(Basis::IDENTITY, centre.to_engine()));
        query.set_motion(motion.to_engine());
    }

    /// Leaves out the bodies that a sphere is in and should pass through. Returns whether it found any.
    fn learn_exceptions(&mut self, centre: Vec3A, radius: f32) -> bool {
        let mut has_learnt = false;
        while self.sweeper.excluded.has_more_to_learn() {
            self.place_sphere(centre, radius, Vec3A::ZERO);
            let Sweeper { query, excluded, .. } = &mut *self.sweeper;
            let hits = self.space.state.intersect_shape(&*query);
            if hits.iter_shared().filter(|hit| excluded.learn(hit)).count() == 0 {
                break;
            }
            query.set_exclude(&excluded.bodies);
            has_learnt = true;
        }
        has_learnt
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
            if !self.learn_exceptions(from + motion * blocked, radius + CAST_SHORTFALL) {
                return Some((free, blocked));
            }
        }
    }

    fn contacts(&mut self, centre: Vec3A, radius: f32) -> Contacts {
        self.learn_exceptions(centre, radius);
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
        self.learn_exceptions(centre, radius);
        self.place_sphere(centre, radius, Vec3A::ZERO);
        !self.space.state.intersect_shape_ex(&self.sweeper.query).max_results(1).done().is_empty()
    }

    fn single_out(&mut self, group: Option<usize>) {
        for group in [std::mem::replace(&mut self.singled_out, group), group].into_iter().flatten() {
            if let Some(other) = &mut self.passing[group] {
                std::mem::swap(self.sweeper, other);
            }
        }
    }

    fn intruder(&mut self, from: Vec3A, to: Vec3A) -> Option<Intruder> {
        let hit = self.sweeper.rays.cast(&mut self.space, from, to);
        let surface = self.sweeper.rays.surface_of(&hit)?;
        let point = Volume {
            form: Form::Hull(vec![surface.position.move_towards(to, GRAZE)]),
            pose: Affine3A::IDENTITY,
        };
        let target = self.actor.clone()?.try_cast().ok()?;
        let is_movable = collider_of(&hit).is_some_and(|body| is_made_to_move(&body));
        let is_within = volumes_of(&target, false).iter().any(|part| part.overlaps(&point));
        is_within.then_some(if is_movable { Intruder::Movable } else { Intruder::Fixed })
    }
}
