//! The camera's methods for profiles.

use godot::prelude::*;

use super::active_profiles::id_of;
use super::class::ShoulderChaseCamera;
use super::profile::ShoulderChaseProfile;
use crate::binding::{Value, change};

type Argument = Option<Gd<ShoulderChaseProfile>>;

#[godot_api(secondary)]
impl ShoulderChaseCamera {
    /// Eases a profile in over its [member ShoulderChaseProfile.blend_time], from wherever it has got to.
    /// Adding it twice is the same as once.
    #[func(gd_self)]
    fn add_profile(this: Gd<Self>, profile: Option<Gd<ShoulderChaseProfile>>) {
        Self::weigh(this, "add_profile", &profile, 1.0);
    }

    /// Adds a profile if need be, and eases it to a weight from 0 to 1. Call it in every frame for a view that
    /// widens with speed.
    #[func(gd_self)]
    fn set_profile_weight(this: Gd<Self>, profile: Option<Gd<ShoulderChaseProfile>>, weight: f64) {
        Self::weigh(this, "set_profile_weight", &profile, weight);
    }

    /// Eases a profile out. It stays on while the target is in a [ShoulderChaseZone3D] that has it.
    #[func(gd_self)]
    fn remove_profile(mut this: Gd<Self>, profile: Option<Gd<ShoulderChaseProfile>>) {
        change(&mut this, |camera| {
            if let Some(profile) = camera.diagnostics.checked("remove_profile", unless_null(&profile)) {
                camera.state.note_change();
                camera.state.rig.profiles.remove(id_of(profile));
            }
        });
    }

    /// Whether a script has added a profile, or a zone has put it on. One that is easing out does not count.
    ///
    /// One with a weight of 0 counts until it is removed. Leaving a zone does not remove what a script added.
    #[func(gd_self)]
    fn has_profile(mut this: Gd<Self>, profile: Option<Gd<ShoulderChaseProfile>>) -> bool {
        change(&mut this, |camera| {
            let profile = camera.diagnostics.checked("has_profile", unless_null(&profile));
            profile.is_some_and(|profile| camera.state.rig.profiles.has(id_of(profile)))
        })
    }
}

impl ShoulderChaseCamera {
    fn weigh(mut this: Gd<Self>, method: &'static str, profile: &Argument, weight: f64) {
        change(&mut this, |camera| {
            let arguments = unless_null(profile).and_then(|profile| Ok((profile, weight.unless_faulty()?)));
            if let Some((profile, weight)) = camera.diagnostics.checked(method, arguments) {
                camera.state.note_change();
                camera.state.profiles.keep(profile);
                camera.state.rig.profiles.set_weight(id_of(profile), weight.clamp(0.0, 1.0) as f32);
            }
        });
    }
}

fn unless_null(profile: &Argument) -> Result<&Gd<ShoulderChaseProfile>, String> {
    profile.as_ref().ok_or_else(|| "the profile is null".into())
}
