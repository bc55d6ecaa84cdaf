//! Which bodies are in which zones, so that a camera's cost does not grow with the zones of a level.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use super::class::ShoulderChaseZone3D;
use crate::binding::lineage;
use crate::camera::profile::ShoulderChaseProfile;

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

/// Of the zones that hold a target's body. The target may be a part of that body, such as its head.
pub fn profiles_around(target: &Gd<Node3D>) -> Vec<Gd<ShoulderChaseProfile>> {
    let occupants = occupants();
    if occupants.is_empty() {
        return Vec::new();
    }
    let body = lineage(target.clone().upcast()).find(|node| node.is_dynamic_class_of::<PhysicsBody3D>());
    let Some(body) = body.map(|body| body.instance_id().to_i64()) else { return Vec::new() };
    let profiles = occupants.range((body, i64::MIN)..=(body, i64::MAX)).filter_map(|&(_, zone)| {
        let zone = Gd::<ShoulderChaseZone3D>::try_from_instance_id(InstanceId::try_from_i64(zone)?).ok()?;
        zone.bind().state.profile.clone()
    });
    profiles.collect()
}
