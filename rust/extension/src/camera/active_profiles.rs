//! Keeps the profiles that are on a camera alive, and the rig's copies of them current.

use godot::prelude::*;
use sightline_core::camera::Profiles;

use super::profile::ShoulderChaseProfile;
use super::zone::Occupancy;
use crate::binding::drop_later;

pub fn id_of(profile: &Gd<ShoulderChaseProfile>) -> i64 {
    profile.instance_id().to_i64()
}

#[derive(Default)]
pub struct ActiveProfiles(Vec<Gd<ShoulderChaseProfile>>);

impl ActiveProfiles {
    /// Until the rig has done with it.
    pub fn keep(&mut self, profile: &Gd<ShoulderChaseProfile>) {
        if !self.0.contains(profile) {
            self.0.push(profile.clone());
        }
    }

    pub fn refresh(&mut self, profiles: &mut Profiles, occupancy: &Occupancy) {
        let from_zones: Vec<_> =
            occupancy.zones().filter_map(|zone| zone.bind().state.profile.clone()).collect();
        profiles.set_from_zones(from_zones.iter().map(id_of));
        from_zones.iter().for_each(|profile| self.keep(profile));
        let is_done = |profile: &mut Gd<_>| !describe(profiles, profile);
        self.0.extract_if(.., is_done).for_each(drop_later);
    }
}

/// Returns whether the rig has that profile.
pub fn describe(profiles: &mut Profiles, profile: &Gd<ShoulderChaseProfile>) -> bool {
    profiles.describe(id_of(profile), profile.bind().state.plain)
}
