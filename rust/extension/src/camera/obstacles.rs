//! The physics world, as the camera's collision sees it.

use std::rc::Rc;

use glam::Vec3A;
use godot::classes::{PhysicsShapeQueryParameters3D, SphereShape3D};
use godot::prelude::*;
use sightline_core::camera::{Contact, Contacts, Obstacles};
use sightline_core::geometry::RayHit;

use super::floor::Floor;
use crate::binding::{NodeRef, ToEngine, ToGlam};
use crate::world::{Excluded, Exclusions, Rays, Roster, Space, actor_of};

const MOST_SPHERES: usize = 48;
/// A cast may stop this many metres short of what it met.
const CAST_SHORTFALL: f32 = 0.05;

/// What blocks a camera.
pub struct Blockers {
    pub enabled: bool,
    pub mask: u32,
    pub exceptions: Vec<NodeRef<Node>>,
    pub sees_through_characters: bool,
    pub see_through_group: StringName,
    /// From its first update until it leaves the tree.
    pub characters: Option<Rc<Roster>>,
    floor: Floor,
    /// Made on first use, since a constructor may run on a loading thread.
    sweeper: Option<Sweeper>,
}

impl Default for Blockers {
    fn default() -> Self {
        Self {
            enabled: true,
            mask: 1,
            exceptions: Vec::new(),
            sees_through_characters: true,
            see_through_group: "see_through".into(),
            characters: None,
            floor: Floor::default(),
            sweeper: None,
        }
    }
}

impl Blockers {
    /// Returns how far the floor has carried a target that is now at `position`.
    pub fn follow_floor(&mut self, target: &Gd<Node3D>, position: Vec3A, up: Vec3A, delta: f32) -> Vec3A {
        if self.enabled { self.floor.step(target, position, up, self.mask, delta) } else { Vec3A::ZERO }
    }
    /// None if nothing does. The target and `others` never do.
    pub fn enter(
        &mut self,
        camera: &Node3D,
        target: Option<&Gd<Node3D>>,
        others: &[NodeRef<Node>],
    ) -> Option<World<'_>> {
        self.exceptions.retain(|node| node.get().is_some());
        let space = self.enabled.then(|| Space::open(camera))??;
        let tree = camera.get_tree();
        let characters =
            self.sees_through_characters.then(|| &**self.characters.get_or_insert_with(|| Roster::of(&tree)));
        let is_ridden =
            |body: &InstanceId| self.floor.is_stood_on && characters.is_some_and(|all| all.has(*body));
        let members = tree.get_node_count_in_group(&self.see_through_group);
        let see_through = SeeThrough {
            characters: characters.map(Roster::revision),
            ridden: self.floor.body.id().filter(is_ridden),
            group: (members > 0).then(|| (self.see_through_group.clone(), members)),
        };
        let sweeper = self.sweeper.get_or_insert_default();
        let actor = target.map(|target| actor_of(&target.clone().upcast()));
        let exceptions = self.exceptions.iter().chain(others).filter_map(|node| node.get().cloned());
        let named = sweeper.exclusions.under(actor.into_iter().chain(exceptions));
        if named.is_some() || see_through != sweeper.see_through {
            sweeper.exclude(named, see_through, characters);
        }
        if sweeper.mask.replace(self.mask) != Some(self.mask) {
            sweeper.rays.set_mask(self.mask);
            sweeper.query.set_collision_mask(self.mask);
        }
        Some(World { sweeper, space })
    }
}

/// What the camera passes through without being told of it by name.
#[derive(Default, PartialEq)]
struct SeeThrough {
    /// The revision of their list.
    characters: Option<u64>,
    /// A character that the target stands on, which is scenery.
    ridden: Option<InstanceId>,
    /// With its number of members, if it has any.
    group: Option<(StringName, i32)>,
}

/// The query objects, kept from frame to frame.
struct Sweeper {
    rays: Rays,
    query: Gd<PhysicsShapeQueryParameters3D>,
    /// Resizing one sphere would rebuild it in the physics server several times a frame.
    spheres: Vec<(f32, Gd<SphereShape3D>)>,
    exclusions: Exclusions,
    /// The bodies of the target and the exceptions.
    named: Excluded,
    see_through: SeeThrough,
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
            exclusions: Exclusions::default(),
            named: Excluded::default(),
            see_through: SeeThrough::default(),
            excluded: Excluded::default(),
            mask: None,
            radius: None,
        }
    }
}

impl Sweeper {
    fn exclude(&mut self, named: Option<Excluded>, see_through: SeeThrough, characters: Option<&Roster>) {
        if let Some(named) = named {
            self.named = named;
        }
        let mut excluded = self.named.clone();
        excluded.bodies.extend(characters.map(|all| all.bodies(see_through.ridden)).unwrap_or_default());
        excluded.group = see_through.group.as_ref().map(|group| group.0.clone());
        self.rays.set_excluded(excluded.clone());
        self.query.set_exclude(&excluded.bodies);
        (self.excluded, self.see_through) = (excluded, see_through);
    }
}

pub struct World<'a> {
    sweeper: &'a mut Sweeper,
    space: Space,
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
}
