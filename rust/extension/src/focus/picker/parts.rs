//! Which members have a mesh near a picker, wherever their origins are. No signal says that a part has moved, but the
//! RenderingServer knows where each one is.

use godot::classes::RenderingServer;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::geometry::Aabb;
use smallvec::SmallVec;

use crate::binding::ToEngine;

/// The members that each part has been seen under. Members may be nested.
#[derive(Default)]
pub struct Parts(FxHashMap<InstanceId, SmallVec<[InstanceId; 1]>>);

impl Parts {
    pub fn note(&mut self, part: InstanceId, member: InstanceId) {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|part, _| part.lookup_validity());
            self.0.reserve(self.0.len());
        }
        let members = self.0.entry(part).or_default();
        if !members.contains(&member) {
            members.retain(|other| other.lookup_validity());
            members.push(member);
        }
    }

    /// A member comes once for each of its parts.
    pub fn members_within(&self, region: Aabb, scenario: Rid) -> Vec<InstanceId> {
        let region = godot::builtin::Aabb::new(region.min().to_engine(), (region.half * 2.0).to_engine());
        let found = RenderingServer::singleton().instances_cull_aabb_ex(region).scenario(scenario).done();
        let parts = found.as_slice().iter().filter_map(|&id| InstanceId::try_from_i64(id));
        parts.filter_map(|part| self.0.get(&part)).flatten().copied().collect()
    }
}
