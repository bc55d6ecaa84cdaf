//! Access to the physics world from `_process`, and rays through it.

use std::cell::RefCell;
use std::sync::OnceLock;

use glam::Vec3A;
use godot::classes::{
    ClassDb, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D, ProjectSettings,
    World3D,
};
use godot::prelude::*;
use sightline_core::geometry::{OrientedBox, RayHit};

use super::bodies::{Excluded, Exclusions, Passes, collider_of, is_own_body};
use super::hit_shape::HitShape;
use crate::binding::{ToEngine, ToGlam};

/// A ray that meets a node's own body this near the point has arrived: the middle of a switch may be
/// in its wall. From farther off it goes on, since a wall may stand behind an outstretched part.
const NEAR_ENOUGH: f32 = 1.0;
const STEP_PAST: f32 = 0.02;
/// A wall may be a sheet, with a thing right behind it.
const SMALL_STEP_PAST: f32 = 0.002;
const MOST_OWN_SURFACES: usize = 3;
/// A crowd that is deeper than this is as good as a wall.
const MOST_PASSED: usize = 32;

thread_local! {
    /// Each space's state, as handed out during a tick. With physics on a thread, it is refused at other times.
    static KEPT_STATES: RefCell<Vec<(Rid, InstanceId)>> = const { RefCell::new(Vec::new()) };
}

fn is_threaded() -> bool {
    static IS_THREADED: OnceLock<bool> = OnceLock::new();
    *IS_THREADED.get_or_init(|| {
        has_physics()
            && ProjectSettings::singleton()
                .get_setting_with_override("physics/3d/run_on_separate_thread")
                .booleanize()
    })
}

/// False on an engine that was built with no 3D physics. It has no bodies, so nothing is ever in the way.
pub fn has_physics() -> bool {
    static HAS_PHYSICS: OnceLock<bool> = OnceLock::new();
    *HAS_PHYSICS.get_or_init(|| ClassDb::singleton().class_exists("PhysicsServer3D"))
}

/// A physics world that is safe to query until a script next runs.
pub struct Space {
    pub state: Gd<PhysicsDirectSpaceState3D>,
    rid: Rid,
}

impl Space {
    pub fn needs_keeping_open() -> bool {
        is_threaded()
    }

    /// To be called on each tick by whatever will call [`Self::open`] between ticks.
    pub fn keep_open(node: &Node3D) {
        if is_threaded()
            && let Some(world) = node.get_world_3d()
            && kept_state(&world).is_none()
            && let Some(state) = world.get_direct_space_state()
        {
            KEPT_STATES.with_borrow_mut(|states| {
                states.retain(|(_, state)| state.lookup_validity());
                states.push((world.get_space(), state.instance_id()));
            });
        }
    }

    /// The world of a node in the tree. With physics on a thread there is none before the first tick.
    pub fn open(node: &Node3D) -> Option<Self> {
        if !has_physics() {
            return None;
        }
        let world = node.get_world_3d()?;
        let state = if is_threaded() { kept_state(&world) } else { world.get_direct_space_state() }?;
        let space = Self { state, rid: world.get_space() };
        space.wait_for_server();
        Some(space)
    }

    /// A getter returns only once the physics thread has done all that is queued, the step included.
    pub fn wait_for_server(&self) {
        if is_threaded() {
            PhysicsServer3D::singleton().space_is_active(self.rid);
        }
    }
}

fn kept_state(world: &Gd<World3D>) -> Option<Gd<PhysicsDirectSpaceState3D>> {
    let space = world.get_space();
    let id =
        KEPT_STATES.with_borrow(|states| states.iter().find(|(rid, _)| *rid == space).map(|&(_, id)| id))?;
    Gd::try_from_instance_id(id).ok()
}

/// Casts rays at bodies. Areas are never met.
pub struct Rays {
    query: Gd<PhysicsRayQueryParameters3D>,
    excluded: Excluded,
    /// Asked afresh for each ray, where `excluded` remembers.
    passes: Option<Box<Passes>>,
    position_key: Variant,
    normal_key: Variant,
}

impl Default for Rays {
    fn default() -> Self {
        let (position_key, normal_key) = ("position".to_variant(), "normal".to_variant());
        Self {
            query: PhysicsRayQueryParameters3D::new_gd(),
            excluded: Excluded::default(),
            passes: None,
            position_key,
            normal_key,
        }
    }
}

impl Rays {
    pub fn set_mask(&mut self, mask: u32) {
        self.query.set_collision_mask(mask);
    }

    pub fn set_excluded(&mut self, excluded: Excluded) {
        self.query.set_exclude(&excluded.bodies);
        self.excluded = excluded;
    }

    pub fn set_passes(&mut self, passes: Option<Box<Passes>>) {
        self.passes = passes;
    }

    /// As `intersect_ray` gives it: empty when nothing is met.
    pub fn cast(&mut self, space: &mut Space, from: Vec3A, to: Vec3A) -> VarDictionary {
        let length = from.distance(to);
        if !length.is_finite() || length < 1e-5 {
            return VarDictionary::new();
        }
        self.query.set_from(from.to_engine());
        self.query.set_to(to.to_engine());
        loop {
            let hit = space.state.intersect_ray(&self.query);
            if !self.excluded.learn(&hit) {
                return if self.passes.is_some() { self.go_on_from(hit, space) } else { hit };
            }
            self.query.set_exclude(&self.excluded.bodies);
        }
    }

    /// Casts the same ray again, without each body that it is to pass.
    fn go_on_from(&mut self, mut hit: VarDictionary, space: &mut Space) -> VarDictionary {
        let mut before = None;
        for _ in 0..MOST_PASSED {
            let is_passed =
                collider_of(&hit).zip(self.passes.as_ref()).is_some_and(|(body, passes)| passes(&body));
            let Some(body) = hit.get("rid").and_then(|rid| rid.try_to::<Rid>().ok()).filter(|_| is_passed)
            else {
                break;
            };
            let mut excluded = self.query.get_exclude();
            before.get_or_insert_with(|| excluded.duplicate_shallow());
            excluded.push(body);
            self.query.set_exclude(&excluded);
            hit = space.state.intersect_ray(&self.query);
        }
        if let Some(before) = before {
            self.query.set_exclude(&before);
        }
        hit
    }

    /// The same, but it meets a shape that it starts in.
    pub fn cast_from_inside(&mut self, space: &mut Space, from: Vec3A, to: Vec3A) -> VarDictionary {
        self.query.set_hit_from_inside(true);
        let hit = self.cast(space, from, to);
        self.query.set_hit_from_inside(false);
        hit
    }

    fn position_of(&self, hit: &VarDictionary) -> Option<Vec3A> {
        hit.get(&self.position_key)?.try_to::<Vector3>().ok().map(ToGlam::to_glam)
    }

    pub fn surface_of(&self, hit: &VarDictionary) -> Option<RayHit> {
        let normal = hit.get(&self.normal_key)?.try_to::<Vector3>().ok()?.to_glam();
        Some(RayHit { position: self.position_of(hit)?, normal })
    }

    /// Whether something hides `point`, other than the node that it is on or the floor under it.
    pub fn is_blocked(
        &mut self,
        space: &mut Space,
        mut from: Vec3A,
        point: Vec3A,
        node: Option<&Gd<Node>>,
    ) -> bool {
        for _ in 0..MOST_OWN_SURFACES {
            let hit = self.cast(space, from, point);
            let Some(RayHit { position, .. }) = self.surface_of(&hit).filter(|surface| surface.hides(point))
            else {
                return false;
            };
            if !node
                .zip(collider_of(&hit))
                .is_some_and(|(node, collider)| is_own_body(&collider, position, node, || true))
            {
                return true;
            }
            if position.distance(point) < NEAR_ENOUGH {
                break;
            }
            from = position.move_towards(point, STEP_PAST);
        }
        false
    }

    /// The same, for a point on the surface of a node with these bounds. Meeting the node's own body
    /// proves nothing here, since a loose collider may stand out through a wall.
    pub fn is_part_blocked(
        &mut self,
        space: &mut Space,
        mut from: Vec3A,
        point: Vec3A,
        node: &Gd<Node>,
        bounds: &OrientedBox,
    ) -> bool {
        let mut passed = None;
        let verdict = (0..MOST_OWN_SURFACES).find_map(|turn| {
            let hit = self.cast(space, from, point);
            let surface = self.surface_of(&hit).filter(|surface| surface.hides_part(point, bounds.centre()));
            let Some(RayHit { position, .. }) = surface else { return Some(false) };
            let Some(collider) = collider_of(&hit).filter(|_| node.is_instance_valid()) else {
                return Some(true);
            };
            let encloses =
                || HitShape::of(&hit, &collider).is_some_and(|shape| shape.encloses(point, bounds.local));
            if collider == *node || node.is_ancestor_of(&collider) {
                // Stepping past it could be stepping into the wall.
                let passed = passed.get_or_insert_with(|| self.excluded.bodies.duplicate_shallow());
                passed.extend(hit.get("rid").and_then(|rid| rid.try_to::<Rid>().ok()));
                self.query.set_exclude(&*passed);
            } else if is_own_body(&collider, position, node, encloses) {
                from = position.move_towards(point, SMALL_STEP_PAST);
            } else {
                // A button may be within its wall's collider, with only its own standing out.
                return Some(turn == 0 || !encloses());
            }
            None
        });
        if passed.is_some() {
            self.query.set_exclude(&self.excluded.bodies);
        }
        verdict.unwrap_or(false)
    }
}

/// Rays that pass through the bodies of some nodes.
#[derive(Default)]
pub struct Sight {
    rays: Rays,
    exclusions: Exclusions,
}

impl Sight {
    pub fn past(&mut self, nodes: impl Iterator<Item = Gd<Node>> + Clone, mask: u32) -> &mut Rays {
        if let Some(excluded) = self.exclusions.under(nodes) {
            self.rays.set_excluded(excluded);
        }
        self.rays.set_mask(mask);
        &mut self.rays
    }

    /// As they were last set up.
    pub fn rays(&mut self) -> &mut Rays {
        &mut self.rays
    }
}
