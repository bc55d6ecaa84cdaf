use godot::classes::{Area3D, Camera3D};
use godot::prelude::*;

use crate::binding::{Connection, NodeRef, sightline_class};
use crate::camera::profile::ShoulderChaseProfile;

#[derive(Default)]
pub struct ZoneState {
    pub profile: Option<Gd<ShoulderChaseProfile>>,
    pub fixed_camera: NodeRef<Camera3D>,
    pub connections: Vec<Connection>,
}

sightline_class! {
    /// A place in which a [ShoulderChaseCamera] is framed differently, such as a cramped room.
    ///
    /// Give it a CollisionShape3D, and a profile or a fixed camera. The profile is on each camera for as long as the body that the camera
    /// follows is inside. Zones may overlap and share a profile. Its collision mask starts with every layer, so it
    /// finds the player on any. It is on no collision layer itself, so the game's areas, rays and clicks pass through it.
    ///
    /// Any part of the body counts, even while it is disabled, has its shapes turned off or is on no layer. A target with
    /// no body counts as a line from its origin to the pivot. After a spawn, a teleport or `snap()` the profile holds
    /// from the first frame. Freeing or disabling the zone, or turning its `monitoring` off, is the same as walking out.
    ///
    /// ```gdscript
    /// var zone := ShoulderChaseZone3D.new()
    /// zone.profile = load("res://addons/sightline/presets/indoor.tres")
    /// var room := CollisionShape3D.new()
    /// room.shape = BoxShape3D.new()
    /// zone.add_child(room)
    /// add_child(zone)
    /// ```
    #[class(tool, base = Area3D)]
    pub struct ShoulderChaseZone3D(Area3D, ZoneState);

    properties {
        /// What it does to the camera.
        #[export]
        profile: Option<Gd<ShoulderChaseProfile>> => profile;
        /// Stands in for the camera's [member ShoulderChaseCamera.fixed_camera] while the player is inside. Where zones
        /// overlap, the one entered last wins.
        #[export]
        fixed_camera: NodeRef<Camera3D> => fixed_camera;
    }

    signals_and_constants {}
}
