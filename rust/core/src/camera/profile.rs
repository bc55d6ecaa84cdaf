//! Adjustments to the framing, which combine in any order. Aiming is one too.

use std::f32::consts::FRAC_PI_2;

use glam::FloatExt;

use super::config::{Config, between};
use crate::easing::Ease;

/// Keeps any product of scales finite.
const LARGEST: f32 = 1e6;

/// ShoulderChaseProfile's properties of the same names. The defaults are part of the scene format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    pub distance_scale: f32,
    /// 0: no cap.
    pub max_distance: f32,
    pub pivot_height_offset: f32,
    pub shoulder_scale: f32,
    pub fov_scale: f32,
    pub roll: f32,
    pub min_pitch: f32,
    pub max_pitch: f32,
    pub look_scale: f32,
    pub suspend_reset: bool,
    pub blend_time: f32,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            distance_scale: 1.0,
            max_distance: 0.0,
            pivot_height_offset: 0.0,
            shoulder_scale: 1.0,
            fov_scale: 1.0,
            roll: 0.0,
            min_pitch: -FRAC_PI_2,
            max_pitch: FRAC_PI_2,
            look_scale: 1.0,
            suspend_reset: false,
            blend_time: 0.4,
        }
    }
}

impl Profile {
    pub(super) fn of_aiming(config: &Config) -> Self {
        Self {
            max_distance: config.aim_distance.max(f32::MIN_POSITIVE),
            pivot_height_offset: config.aim_height_offset,
            fov_scale: config.aim_fov_scale,
            look_scale: config.aim_sensitivity_scale,
            ..Self::default()
        }
    }
}

/// The camera's own settings, as profiles leave them.
#[derive(Clone, Copy, Debug)]
pub struct Composition {
    pub distance: f32,
    pub pivot_height: f32,
    pub shoulder_scale: f32,
    pub fov_scale: f32,
    pub roll: f32,
    pub look_scale: f32,
    pub suspends_reset: bool,
    /// On the level lag. A profile that takes the camera into the head must not leave it trailing behind.
    pub trail_scale: f32,
    /// Infinite where no profile narrows the camera's own.
    pitch_limits: [f32; 2],
}

impl Default for Composition {
    fn default() -> Self {
        Self {
            distance: 0.0,
            pivot_height: 0.0,
            shoulder_scale: 1.0,
            fov_scale: 1.0,
            roll: 0.0,
            look_scale: 1.0,
            suspends_reset: false,
            trail_scale: 1.0,
            pitch_limits: [f32::NEG_INFINITY, f32::INFINITY],
        }
    }
}

impl Composition {
    pub fn new(distance: f32, config: &Config) -> Self {
        Self { distance, pivot_height: config.pivot_height, ..Self::default() }
    }

    /// Caps come after every scale. Partly eased ones do not commute, so the widest must be first.
    pub fn adjusted(
        mut self,
        profiles: impl Iterator<Item = (Profile, f32)> + Clone,
        config: &Config,
    ) -> Self {
        let profiles = profiles.filter(|&(_, weight)| weight > 0.0);
        for (profile, weight) in profiles.clone() {
            let scale = |value: &mut f32, by: f32| *value = (*value * 1f32.lerp(by, weight)).min(LARGEST);
            scale(&mut self.distance, profile.distance_scale);
            scale(&mut self.shoulder_scale, profile.shoulder_scale);
            scale(&mut self.fov_scale, profile.fov_scale);
            scale(&mut self.look_scale, profile.look_scale);
            self.pivot_height += profile.pivot_height_offset * weight;
            self.roll += profile.roll * weight;
            self.suspends_reset |= profile.suspend_reset;
            self.narrow_pitch(&profile, weight, config);
        }
        for (profile, weight) in profiles.filter(|(profile, _)| profile.max_distance > 0.0) {
            self.distance = self.distance.lerp(self.distance.min(profile.max_distance), weight);
        }
        self
    }

    /// The tuning for the stages, with this pivot and these limits in place of the camera's own.
    pub fn applied_to(&self, config: &Config) -> Config {
        let [low, high] = self.pitch_limits;
        // Profiles that leave no pitch between them meet half way.
        let [low, high] = if low > high { [low.midpoint(high); 2] } else { [low, high] };
        Config {
            pivot_height: self.pivot_height,
            horizontal_half_life: config.horizontal_half_life * self.trail_scale,
            min_pitch: config.limit_pitch(low),
            max_pitch: config.limit_pitch(high),
            ..config.clone()
        }
    }

    fn narrow_pitch(&mut self, profile: &Profile, weight: f32, config: &Config) {
        let [low, high] = [-FRAC_PI_2, FRAC_PI_2].map(|end| {
            let (own, asked) = (config.limit_pitch(end), between(end, profile.min_pitch, profile.max_pitch));
            let asked = config.limit_pitch(asked);
            if asked == own { end * f32::INFINITY } else { own.lerp(asked, weight) }
        });
        self.pitch_limits = [self.pitch_limits[0].max(low), self.pitch_limits[1].min(high)];
    }
}

#[derive(Clone, Debug)]
struct Entry {
    id: i64,
    profile: Profile,
    weight: Ease,
    /// The weight that a script has asked for.
    asked: Option<f32>,
    is_from_zone: bool,
    /// As of the last step.
    was_from_zone: bool,
}

impl Entry {
    fn is_held(&self) -> bool {
        self.asked.is_some() || self.is_from_zone
    }
}

/// The profiles that are on a camera or easing out of it, each known by a number of the caller's.
/// Scripts and zones hold them apart, so that neither takes away the other's.
#[derive(Clone, Debug, Default)]
pub struct Profiles {
    entries: Vec<Entry>,
}

impl Profiles {
    pub fn set_weight(&mut self, id: i64, weight: f32) {
        self.entry(id).asked = Some(weight);
    }

    pub fn remove(&mut self, id: i64) {
        self.entries.iter_mut().filter(|entry| entry.id == id).for_each(|entry| entry.asked = None);
    }

    /// Replaces those that zones hold.
    pub fn set_from_zones(&mut self, ids: impl Iterator<Item = i64>) {
        self.entries.iter_mut().for_each(|entry| entry.is_from_zone = false);
        ids.for_each(|id| self.entry(id).is_from_zone = true);
    }

    pub fn has(&self, id: i64) -> bool {
        self.entries.iter().any(|entry| entry.id == id && entry.is_held())
    }

    /// Gives one its values. Returns false if it is neither held nor still easing out.
    pub fn describe(&mut self, id: i64, profile: Profile) -> bool {
        self.entries.iter_mut().find(|entry| entry.id == id).map(|entry| entry.profile = profile).is_some()
    }

    /// The most that they could widen the view in the coming step.
    pub(super) fn widest_fov_scale(&self) -> f32 {
        self.entries.iter().map(|entry| entry.profile.fov_scale.max(1.0)).product()
    }

    /// An infinite `delta` is a cut. So is a zone that the target `has_jumped` into or out of.
    pub(super) fn step(&mut self, delta: f32, has_jumped: bool) {
        self.entries.retain_mut(|entry| {
            let goal = if entry.is_from_zone { 1.0 } else { entry.asked.unwrap_or(0.0) };
            let has_crossed =
                std::mem::replace(&mut entry.was_from_zone, entry.is_from_zone) != entry.is_from_zone;
            let delta = if has_crossed && has_jumped { f32::INFINITY } else { delta };
            entry.weight.step(goal, entry.profile.blend_time, delta) > 0.0 || entry.is_held()
        });
        self.entries.sort_unstable_by(|a, b| b.profile.max_distance.total_cmp(&a.profile.max_distance));
    }

    pub(super) fn weighted(&self) -> impl Iterator<Item = (Profile, f32)> + Clone {
        self.entries.iter().map(|entry| (entry.profile, entry.weight.value()))
    }

    fn entry(&mut self, id: i64) -> &mut Entry {
        let index = self.entries.iter().position(|entry| entry.id == id).unwrap_or_else(|| {
            let (profile, weight) = (Profile::default(), Ease::at(0.0));
            self.entries.push(Entry {
                id,
                profile,
                weight,
                asked: None,
                is_from_zone: false,
                was_from_zone: false,
            });
            self.entries.len() - 1
        });
        &mut self.entries[index]
    }
}
