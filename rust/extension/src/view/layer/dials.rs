//! The compasses, radars and rings that are in the tree. A layer updates those that show its markers, so
//! that they are never a frame behind it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::classes::{Camera3D, Control};
use godot::prelude::*;
use sightline_core::view::dial::{Dial, Face, Setup};

use super::audience::{first_layer, first_layer_on};
use super::class::IndicatorLayer;
use crate::binding::{NodeRef, ToGlam};
use crate::marker::Store;
use crate::render::Map;

/// A dial's properties.
pub struct Request {
    pub control: Gd<Control>,
    pub layer: NodeRef<IndicatorLayer>,
    pub face: Face,
    pub icon_scale: f32,
    pub map: Map,
}

/// It must run no script.
type Ask = fn(InstanceId) -> Option<Request>;

thread_local! {
    static DIALS: RefCell<BTreeMap<InstanceId, Ask>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn join(dial: InstanceId, ask: Ask) {
    DIALS.with_borrow_mut(|dials| dials.insert(dial, ask));
}

pub fn leave(dial: InstanceId) {
    DIALS.with_borrow_mut(|dials| dials.remove(&dial));
}

/// The visible ones that show a layer's markers. `camera` is that layer's.
pub fn of_layer(layer: &Gd<IndicatorLayer>, camera: Option<&Gd<Camera3D>>) -> Vec<Request> {
    DIALS.with_borrow(|dials| {
        // In split screen most are another player's, which this tells at less cost.
        let may_be_ours = |request: &Request| {
            let viewport = request.control.get_viewport();
            request.layer.get().is_some()
                || viewport == layer.get_viewport()
                || viewport == camera.and_then(|camera| camera.get_viewport())
        };
        let requests = dials
            .iter()
            .filter_map(|(&id, ask)| ask(id))
            .filter(|request| request.control.is_visible_in_tree());
        requests
            .filter(|request| may_be_ours(request) && request.find_layer().as_ref() == Some(layer))
            .collect()
    })
}

/// Gives a store these dials and no others.
pub fn attach(store: &mut Store, requests: &[Request]) {
    let dials = &mut store.layer.dials;
    dials.retain(|&id, _| requests.iter().any(|request| request.control.instance_id().to_i64() == id));
    for request in requests {
        let setup = request.setup();
        dials.entry(request.control.instance_id().to_i64()).or_insert_with(|| Dial::new(setup)).setup = setup;
    }
}

impl Request {
    /// The one that is set, else the first on its viewport's camera, else the first in its viewport.
    pub fn find_layer(&self) -> Option<Gd<IndicatorLayer>> {
        if let Some(layer) = self.layer.get() {
            return layer.is_inside_tree().then(|| layer.clone());
        }
        let viewport = self.control.get_viewport()?;
        let on_camera = viewport.get_camera_3d().and_then(|camera| first_layer_on(&camera));
        on_camera.or_else(|| first_layer(|layer| layer.get_viewport().as_ref() == Some(&viewport)))
    }

    pub fn setup(&self) -> Setup {
        Setup { face: self.face, size: self.control.get_size().to_glam(), icon_scale: self.icon_scale }
    }
}
