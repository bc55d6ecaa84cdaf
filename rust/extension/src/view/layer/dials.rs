//! The compasses, radars and rings that are in the tree. A layer updates those that show its markers, so
//! that they are never a frame behind it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;

use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{Camera3D, Control, Engine};
use godot::prelude::*;
use sightline_core::view::dial::{Dial, Face, Setup};

use super::audience::{LAYERS, first_layer};
use super::class::IndicatorLayer;
use super::ground::Ground;
use crate::binding::{NodeRef, ToGlam, drop_later};
use crate::marker::Store;

/// A dial's properties.
#[derive(Clone)]
pub struct Request {
    pub control: Gd<Control>,
    pub layer: NodeRef<IndicatorLayer>,
    pub face: Face,
    pub icon_scale: f32,
    pub ground: Ground,
}

struct Member {
    /// A copy, since binding the dial to read it would cost a system call.
    request: Request,
    /// The layer that has updated it since it last asked.
    updated_by: Option<InstanceId>,
}

thread_local! {
    // The main thread ends after the engine, when nothing of the engine's can be dropped.
    static DIALS: ManuallyDrop<RefCell<BTreeMap<InstanceId, Member>>> = const { ManuallyDrop::new(RefCell::new(BTreeMap::new())) };
}

/// Again whenever its properties change.
pub fn join(request: Request) {
    let id = request.control.instance_id();
    DIALS
        .with(|dials| dials.borrow_mut().insert(id, Member { request, updated_by: None }))
        .into_iter()
        .for_each(drop_later);
}

pub fn leave(dial: InstanceId) {
    DIALS.with(|dials| dials.borrow_mut().remove(&dial)).into_iter().for_each(drop_later);
}

/// Whether a layer that is still there has updated it since this was last asked.
pub fn take_updated(dial: InstanceId) -> bool {
    let layer = DIALS.with(|dials| dials.borrow_mut().get_mut(&dial)?.updated_by.take());
    layer.is_some_and(|layer| LAYERS.with(|layers| layers.has_id(layer)))
}

/// The visible ones that show a layer's markers, for it to update. `camera` is that layer's.
pub fn of_layer(layer: &Gd<IndicatorLayer>, camera: Option<&Gd<Camera3D>>) -> Vec<Request> {
    // In split screen most are another player's, which this tells at less cost.
    let may_be_ours = |request: &Request| {
        let viewport = || request.control.get_viewport();
        request.layer.get().is_some()
            || viewport() == layer.get_viewport()
            || viewport() == camera.and_then(|camera| camera.get_viewport())
    };
    let is_ours = |request: &Request| {
        request.is_visible() && may_be_ours(request) && request.find_layer().as_ref() == Some(layer)
    };
    DIALS.with(|dials| {
        let mut dials = dials.borrow_mut();
        let ours = dials.values_mut().filter(|member| is_ours(&member.request)).map(|member| {
            member.updated_by = Some(layer.instance_id_unchecked());
            member.request.clone()
        });
        ours.collect()
    })
}

/// Whether any visible dial showed a layer's markers, when that was first asked in this frame.
pub fn show_markers_of(layer: InstanceId) -> bool {
    thread_local! {
        static SHOWN: RefCell<(Option<u64>, Vec<InstanceId>)> = RefCell::default();
    }
    let frame = Some(Engine::singleton().get_process_frames());
    if SHOWN.with_borrow(|shown| shown.0 != frame) {
        let layers = DIALS.with(|dials| {
            let dials = dials.borrow();
            let visible = dials.values().map(|member| &member.request).filter(|request| request.is_visible());
            visible.filter_map(|request| Some(request.find_layer()?.instance_id())).collect()
        });
        SHOWN.set((frame, layers));
    }
    SHOWN.with_borrow(|shown| shown.1.contains(&layer))
}

/// Gives a store these dials and no others.
pub fn attach(store: &mut Store, requests: &[Request], marker_scale: f32) {
    let dials = &mut store.layer.dials;
    dials.retain(|&id, _| requests.iter().any(|request| request.control.instance_id().to_i64() == id));
    for request in requests {
        let setup = request.setup().for_marker_scale(marker_scale);
        let dial = dials.entry(request.control.instance_id().to_i64()).or_insert_with(|| Dial::new(setup));
        (dial.setup, dial.centre) = (setup, request.ground.centre());
    }
}

impl Request {
    fn is_visible(&self) -> bool {
        self.control.is_instance_valid() && self.control.is_visible_in_tree()
    }

    /// The one that is set, else the first on its viewport's camera, else the first in its viewport.
    pub fn find_layer(&self) -> Option<Gd<IndicatorLayer>> {
        if let Some(layer) = self.layer.get() {
            return layer.is_inside_tree().then(|| layer.clone());
        }
        let viewport = self.control.get_viewport()?;
        let on_camera = viewport.get_camera_3d().and_then(|camera| {
            first_layer(|layer| layer.bind().state.active_camera(layer).as_ref() == Some(&camera))
        });
        on_camera.or_else(|| first_layer(|layer| layer.get_viewport().as_ref() == Some(&viewport)))
    }

    pub fn setup(&self) -> Setup {
        let mut face = self.face;
        if let Face::Radar(radar) = &mut face {
            radar.is_clipped = self.control.get_clip_children_mode() != ClipChildrenMode::DISABLED;
        }
        Setup { face, size: self.control.get_size().to_glam(), icon_scale: self.icon_scale }
    }
}
