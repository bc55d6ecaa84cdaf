//! Which zones a camera's target is in.
//!
//! Geometry decides that, since a zone is a place, and holds a body that physics has yet to see or has been told
//! to forget. Physics only says which zones are worth testing, so that the cost does not grow with a level's zones.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::{Affine3A, Vec3A};
use godot::classes::collision_object_3d::DisableMode;
use godot::classes::{CollisionObject3D, PhysicsBody3D};
use godot::prelude::*;
use sightline_core::geometry::{Form, Volume};

use super::class::ShoulderChaseZone3D;
use crate::binding::{NodeRef, Registry, ToGlam, is_disabled, lineage};
use crate::world::volumes_of;

/// While physics cannot see the target, every zone is tested in turn, so many in an update.
const ZONES_IN_A_TURN: usize = 16;

thread_local! {
    pub(super) static ZONES: Registry<ShoulderChaseZone3D> = const { Registry::new() };
}

/// Each body with each zone that it is in. An area that stops monitoring says so on the thread that stopped it.
static OCCUPANTS: Mutex<BTreeSet<(i64, i64)>> = Mutex::new(BTreeSet::new());

fn occupants() -> MutexGuard<'static, BTreeSet<(i64, i64)>> {
    OCCUPANTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn note(body: InstanceId, zone: InstanceId, is_inside: bool) {
    let pair = (body.to_i64(), zone.to_i64());
    if is_inside {
        occupants().insert(pair);
    } else {
        occupants().remove(&pair);
    }
}

pub(super) fn forget_zone(zone: InstanceId) {
    occupants().retain(|&(_, other)| other != zone.to_i64());
}

/// The zones that one camera's target is in.
#[derive(Default)]
pub struct Occupancy {
    /// In the order in which they were entered.
    zones: Vec<NodeRef<ShoulderChaseZone3D>>,
    turn: usize,
    /// The layers that its body was last on, if it has been on any.
    layers: Option<(InstanceId, u32)>,
}

impl Occupancy {
    pub fn zones(&self) -> impl DoubleEndedIterator<Item = &Gd<ShoulderChaseZone3D>> {
        self.zones.iter().filter_map(NodeRef::get)
    }

    /// The target may be a part of a body, such as its head. One with no shape reaches from its origin
    /// by `to_pivot`. After a jump, every zone is tested.
    pub fn refresh(&mut self, target: Option<&Gd<Node3D>>, to_pivot: Vec3A, has_jumped: bool) {
        let Some(target) = target.filter(|_| !ZONES.with(Registry::is_empty)) else {
            return self.zones.clear();
        };
        let body = lineage(target.clone().upcast()).find_map(|node| node.try_cast::<PhysicsBody3D>().ok());
        let body = body.map(Gd::upcast::<CollisionObject3D>);
        // A game may take its player off every layer for a cutscene.
        let own = body.as_ref().map(|body| (body.instance_id(), body.get_collision_layer()));
        let layers = own
            .and_then(|own| if own.1 == 0 { self.layers.filter(|last| last.0 == own.0) } else { Some(own) });
        // Godot Physics does not tell an area of a body that has joined one of its layers while standing in it.
        let has_new_layers = std::mem::replace(&mut self.layers, layers) != layers;

        for zone in self.candidates(body.as_ref(), has_jumped || has_new_layers) {
            if !self.zones().any(|known| *known == zone) {
                self.zones.push(NodeRef::to(&zone));
            }
        }
        if self.zones.is_empty() {
            return;
        }
        let (figure, world) = (figure_of(target, body.as_ref(), to_pivot), target.get_world_3d());
        let layers = self.layers.map_or(u32::MAX, |(_, layers)| layers);
        self.zones.retain(|zone| {
            zone.in_tree().is_some_and(|zone| {
                let area = zone.clone().upcast();
                zone.is_monitoring()
                    && zone.get_collision_mask() & layers != 0
                    && !is_out_of_physics(&area)
                    && zone.get_world_3d() == world
                    && volumes_of(&area, false)
                        .iter()
                        .any(|place| figure.iter().any(|part| place.overlaps(part)))
            })
        });
    }

    fn candidates(
        &mut self,
        body: Option<&Gd<CollisionObject3D>>,
        has_jumped: bool,
    ) -> Vec<Gd<ShoulderChaseZone3D>> {
        let zones = || ZONES.with(Registry::members);
        match body.filter(|body| is_seen_by_physics(body)) {
            _ if has_jumped => zones().collect(),
            Some(body) => {
                let body = body.instance_id().to_i64();
                let ids =
                    Vec::from_iter(occupants().range((body, i64::MIN)..=(body, i64::MAX)).map(|pair| pair.1));
                ids.into_iter()
                    .filter_map(|id| Gd::try_from_instance_id(InstanceId::try_from_i64(id)?).ok())
                    .collect()
            }
            None => {
                let due: Vec<_> = zones().skip(self.turn).take(ZONES_IN_A_TURN).collect();
                self.turn = if due.len() < ZONES_IN_A_TURN { 0 } else { self.turn + ZONES_IN_A_TURN };
                due
            }
        }
    }
}

fn is_out_of_physics(object: &Gd<CollisionObject3D>) -> bool {
    object.get_disable_mode() == DisableMode::REMOVE && is_disabled(object.clone().upcast())
}

fn is_seen_by_physics(body: &Gd<CollisionObject3D>) -> bool {
    let is_enabled = |owner: &i32| !body.is_shape_owner_disabled(owner.cast_unsigned());
    body.get_collision_layer() != 0
        && !is_out_of_physics(body)
        && body.get_shape_owners().as_slice().iter().any(is_enabled)
}

/// Its body's shapes. Disabled ones count if it has no others.
fn figure_of(target: &Gd<Node3D>, body: Option<&Gd<CollisionObject3D>>, to_pivot: Vec3A) -> Vec<Volume> {
    let mut shapes = body
        .into_iter()
        .flat_map(|body| [false, true].into_iter().map(|are_disabled| volumes_of(body, are_disabled)));
    shapes.find(|shapes| !shapes.is_empty()).unwrap_or_else(|| {
        let feet = target.get_global_position().to_glam();
        vec![Volume { form: Form::Hull(vec![feet, feet + to_pivot]), pose: Affine3A::IDENTITY }]
    })
}
