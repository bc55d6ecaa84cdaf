//! ShoulderChaseProfile.

use godot::classes::IResource;
use godot::prelude::*;
use sightline_core::camera::Profile;

use crate::binding::{Assigned, Finder, Range, let_go_of_resource, sightline_class};

#[derive(Default)]
pub struct ProfileState {
    pub plain: Profile,
}

sightline_class! {
    /// A change to a [ShoulderChaseCamera]'s framing that eases in and out: a sprint, a crouch, a cramped room.
    ///
    /// It is relative to the camera's own settings, and changes none of them, so the player's zoom is back when
    /// it ends. Any number combine, in any order: scales multiply, offsets add and limits narrow. Give one to a
    /// [ShoulderChaseZone3D], or add it from a script:
    ///
    /// Profiles apply after the zoom limits, so one may go under the camera's minimum. Aiming applies last, and takes the
    /// lesser distance.
    ///
    /// ```gdscript
    /// var sprint: ShoulderChaseProfile = load("res://addons/sightline/presets/sprint.tres")
    /// $ShoulderChaseCamera.add_profile(sprint)
    /// ```
    #[class(tool, base = Resource)]
    pub struct ShoulderChaseProfile(Resource, ProfileState);

    properties {
        /// Multiplies the camera's distance, after its zoom limits. 0 is first person.
        #[export]
        distance_scale: f64 => plain.distance_scale, RANGE Range::factor(3.0);
        /// The farthest that the camera may be, after every profile's scale. 0: no limit.
        #[export]
        max_distance: f64 => plain.max_distance, RANGE Range::metres(20.0);
        /// Added to the camera's pivot height.
        #[export]
        pivot_height_offset: f64 => plain.pivot_height_offset, RANGE Range::metres(2.0).signed();
        /// Multiplies the camera's shoulder offset. Aiming has an offset of its own.
        #[export]
        shoulder_scale: f64 => plain.shoulder_scale, RANGE Range::factor(2.0);
        /// Multiplies the field of view. [member Camera3D.fov] reads scaled meanwhile, as it does while aiming.
        #[export]
        fov_scale: f64 => plain.fov_scale, RANGE Range::factor(2.0).at_least(0.01);
        /// Tilts the picture, with the sign of `rotation.z`.
        #[export]
        roll: f64 => plain.roll, RANGE Range::degrees(-180.0, 180.0);
        /// The farthest that the camera looks down, if its own limit allows that much.
        #[export_group(name = "Turning")]
        #[export]
        min_pitch: f64 => plain.min_pitch, RANGE Range::degrees(-90.0, 90.0);
        /// The farthest that the camera looks up, if its own limit allows that much.
        #[export]
        max_pitch: f64 => plain.max_pitch, RANGE Range::degrees(-90.0, 90.0);
        /// Multiplies mouse, stick and touch input.
        #[export]
        look_scale: f64 => plain.look_scale, RANGE Range::factor(2.0);
        /// Holds the camera's resets back, at any weight over 0.
        #[export]
        suspend_reset: bool => plain.suspend_reset;
        /// How long it takes to ease in or out.
        #[export_group(name = "Blend")]
        #[export]
        blend_time: f64 => plain.blend_time, RANGE Range::seconds(2.0);
    }

    signals_and_constants {}
}

#[godot_api]
impl IResource for ShoulderChaseProfile {
    fn init(base: Base<Resource>) -> Self {
        Self::with_state(base, ProfileState::default())
    }
}

impl Assigned for ShoulderChaseProfile {
    fn assigned(mut this: Gd<Self>, _property: ShoulderChaseProfileProperty) {
        this.emit_changed();
    }

    /// Like any resource, it emits `changed` on the thread that changes it.
    fn finder(&self) -> Option<Finder<Self>> {
        None
    }

    fn let_go_of(this: Gd<Self>) {
        let_go_of_resource(this);
    }
}
