use godot::classes::{Area3D, IArea3D};
use godot::prelude::*;

use super::class::{ShoulderChaseZone3D, ShoulderChaseZone3DProperty as Property, ZoneState};
use super::occupants::{self, ZONES};
use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{Assigned, Connection, Finder, is_in_editor, node_finder, refresh_inspector};

#[godot_api]
impl IArea3D for ShoulderChaseZone3D {
    fn init(base: Base<Area3D>) -> Self {
        let mut area = base.to_init_gd();
        // A reload of the extension runs this again, on a node that has its own layers by then.
        if !area.is_inside_tree() {
            area.set_collision_mask(u32::MAX);
            // On no layer, it is not there for the game's areas, rays and clicks.
            area.set_collision_layer(0);
        }
        attach_driver::<Self>(area.upcast());
        Self::with_state(base, ZoneState::default())
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning = "The zone has no Profile and no Fixed Camera, so it does nothing. There are profiles in addons/sightline/presets.";
        (self.state.profile.is_none() && self.state.fixed_camera.get().is_none())
            .then(|| warning.into())
            .into_iter()
            .collect()
    }
}

impl Assigned for ShoulderChaseZone3D {
    fn assigned(this: Gd<Self>, _property: Property) {
        refresh_inspector(this.upcast(), false);
    }

    fn finder(&self) -> Option<Finder<Self>> {
        node_finder(self.to_gd())
    }
}

impl Lifecycle for Gd<ShoulderChaseZone3D> {
    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn entered(&self, _is_back: bool) {
        if is_in_editor() {
            return;
        }
        ZONES.with(|zones| zones.join(self));
        let zone = self.instance_id();
        let connections = [("body_entered", true), ("body_exited", false)].map(|(signal, is_inside)| {
            Connection::from_any_thread(self, signal, move |arguments| {
                if let Some(body) = arguments.first().and_then(|body| body.object_id()) {
                    occupants::note(body, zone, is_inside);
                }
            })
        });
        self.clone().bind_mut().state.connections = connections.into();
    }

    fn exited(&self) {
        self.clone().bind_mut().state.connections.clear();
        ZONES.with(|zones| zones.leave(self));
        occupants::forget_zone(self.instance_id());
    }
}
