//! What a layer holds.

use godot::classes::{Camera3D, Control};
use godot::prelude::*;
use sightline_core::sleep::Sleep;

use super::size::SizeCheck;
use super::surroundings::Surroundings;
use crate::binding::{Clock, Connection, ControlList, NodeRef, Watch, moves, on_main_thread};
use crate::marker::{IndicatorStyle, Store};
use crate::render::{Painter, TextChanges, Widgets};
use crate::world::Sight;

/// Which Indicator3D nodes a layer shows.
#[derive(Clone, Copy, PartialEq)]
pub struct Audience {
    pub world: InstanceId,
    pub mask: u32,
}

pub struct LayerState {
    pub auto_update: bool,
    pub camera: NodeRef<Camera3D>,
    pub distance_origin: NodeRef<Node3D>,
    pub cull_mask: u32,
    pub hide_in_cutscenes: bool,
    pub default_style: Option<Gd<IndicatorStyle>>,
    pub marker_scale: f32,
    pub edge_margin: f32,
    pub keep_out: ControlList,
    pub max_shown: i32,
    pub snap_to_pixels: bool,
    pub occlusion_mask: u32,
    pub occlusion_rays_per_tick: i32,

    /// The layer's own, by which its store is found.
    pub id: InstanceId,
    /// The camera of the last update.
    pub last_camera: NodeRef<Camera3D>,
    /// Taken for the length of an update, which therefore cannot start another.
    pub widgets: Option<Widgets>,
    /// As of the last look at every Indicator3D.
    pub audience: Option<Audience>,
    pub surroundings: Surroundings,
    /// 0 once a cutscene has hidden it.
    pub opacity: f32,
    pub sight: Option<Sight>,
    pub font_watch: Watch,
    pub text_changes: TextChanges,
    pub size_check: SizeCheck,
    pub clock: Clock,
    pub sleep: Sleep,
    pub before_draw: Option<Connection>,
    pub style_watch: Watch,
}

impl Drop for LayerState {
    fn drop(&mut self) {
        let id = self.id;
        on_main_thread(move || {
            Painter::close(id);
            Store::close(id);
        });
    }
}

impl LayerState {
    pub fn new(layer: &Gd<Control>) -> Self {
        Self {
            auto_update: true,
            camera: NodeRef::default(),
            distance_origin: NodeRef::default(),
            cull_mask: u32::MAX,
            hide_in_cutscenes: false,
            default_style: None,
            marker_scale: 1.0,
            edge_margin: 16.0,
            keep_out: ControlList::default(),
            max_shown: 0,
            snap_to_pixels: true,
            occlusion_mask: 1,
            occlusion_rays_per_tick: 64,
            id: layer.instance_id(),
            last_camera: NodeRef::default(),
            widgets: Some(Widgets::new(layer)),
            audience: None,
            surroundings: Surroundings::default(),
            opacity: 1.0,
            sight: None,
            font_watch: Watch::default(),
            text_changes: TextChanges::default(),

            size_check: SizeCheck::default(),
            clock: Clock::default(),
            sleep: Sleep::default(),
            before_draw: None,
            style_watch: Watch::default(),
        }
    }

    pub fn is_hidden_by_cutscene(&self) -> bool {
        self.hide_in_cutscenes && self.surroundings.is_cutscene
    }

    /// The camera in use, if it is in the tree.
    pub fn active_camera(&self, layer: &Node) -> Option<Gd<Camera3D>> {
        match self.camera.get() {
            Some(camera) => camera.is_inside_tree().then(|| camera.clone()),
            None => layer.get_viewport()?.get_camera_3d(),
        }
    }

    /// Whether its camera is being moved in the tree. An update would take every marker away.
    pub fn awaits_camera(&self, layer: &Node) -> bool {
        moves::is_moving(&self.last_camera) && self.active_camera(layer).is_none()
    }

    /// With no camera, the viewport's world stands in, so that markers outlast a change of camera.
    pub fn present_audience(&self, layer: &Node) -> Option<Audience> {
        let viewport = layer.get_viewport()?;
        let world = self
            .active_camera(layer)
            .and_then(|camera| camera.get_viewport())
            .unwrap_or(viewport)
            .find_world_3d()?;
        Some(Audience { world: world.instance_id(), mask: self.cull_mask })
    }

    pub fn read_surroundings(&self, layer: &Gd<Control>) -> Surroundings {
        let (camera, origin) = (self.active_camera(layer), self.distance_origin.in_tree());
        Surroundings::read(layer, camera, origin, &self.keep_out)
    }
}
