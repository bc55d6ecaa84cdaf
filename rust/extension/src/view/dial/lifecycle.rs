//! A dial's life in the tree. Its layer does the updating.

use godot::builtin::Side;
use godot::classes::Control;
use godot::classes::control::MouseFilter;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use sightline_core::view::dial::Dial;

use super::alone;
use super::state::DialClass;
use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{
    Assigned, Call, Finder, NodeRef, Registry, drop_later, is_in_editor, is_main_thread, node_finder,
    refresh_inspector,
};
use crate::marker::IndicatorHandle;
use crate::render::DialPainter;
use crate::view::layer::{EDITED_LAYERS, IndicatorLayer, dials};

/// A game may add the layer in its first frame.
const FRAMES_OF_GRACE: u8 = 2;
const NO_LAYER: &str =
    "There is no IndicatorLayer to take markers from. Add one beside this node, or set Indicator Layer.";

pub fn construct<T: DialClass>(mut dial: Gd<Control>) {
    // A reload of the extension runs this again, on a node that has its own layout by then.
    if !dial.is_inside_tree() {
        dial.set_custom_minimum_size(T::LEAST_SIZE);
        // `set_size` would mirror these in a right-to-left language, and a scene saves only the offsets that differ.
        dial.set_offset(Side::RIGHT, T::SIZE.x);
        dial.set_offset(Side::BOTTOM, T::SIZE.y);
        dial.set_mouse_filter(MouseFilter::IGNORE);
    }
    attach_driver::<T>(dial.upcast());
}

pub fn warnings(layer: &NodeRef<IndicatorLayer>) -> PackedStringArray {
    (!has_edited_layer(layer)).then(|| GString::from(NO_LAYER)).into_iter().collect()
}

/// A marker that is not on the dial's layer gives the default.
pub fn query<T: DialClass, R: Default>(
    this: &Gd<T>,
    method: &str,
    handle: Option<Gd<IndicatorHandle>>,
    act: fn(&Dial, usize) -> R,
) -> R {
    let (Some(_call), Some(handle)) = (Call::begin(this, method), handle) else { return R::default() };
    let id = this.instance_id().to_i64();
    IndicatorHandle::link(&handle)
        .query(|store, index| store.layer.dials.get(&id).map(|dial| act(dial, index)))
        .unwrap_or_default()
}

fn enlist<T: DialClass>(this: &Gd<T>) {
    let node = this.upcast_ref::<Node>();
    if node.is_inside_tree() && !node.is_part_of_edited_scene() {
        dials::join(T::request(this));
    }
}

fn has_edited_layer(layer: &NodeRef<IndicatorLayer>) -> bool {
    layer.get().is_some() || EDITED_LAYERS.with(Registry::members).next().is_some()
}

impl<T: DialClass> Assigned for T {
    fn assigned(this: Gd<Self>, _property: T::Property) {
        if is_main_thread() {
            enlist(&this);
        }
        refresh_inspector(this.upcast(), false);
    }

    fn finder(&self) -> Option<Finder<Self>> {
        node_finder(self.to_gd())
    }
}

impl<T: DialClass> Lifecycle for Gd<T> {
    fn needs(&self) -> Needs {
        let frames = is_in_editor() || self.upcast_ref::<Control>().is_visible_in_tree();
        Needs { frames, runs_while_paused: true, ..Needs::default() }
    }

    fn entered(&self, _is_back: bool) {
        enlist(self);
    }

    fn exited(&self) {
        dials::leave(self.instance_id());
    }

    fn frame(&self, _delta: f32) {
        if dials::take_updated(self.instance_id_unchecked()) {
            return;
        }
        let mut request = T::request(self);
        let is_edited = request.control.is_part_of_edited_scene();
        let is_visible = request.control.is_visible_in_tree();
        let is_alone = if is_edited {
            !has_edited_layer(&request.layer)
        } else {
            is_visible && request.find_layer().is_none()
        };
        let mut this = self.clone();
        let mut bound = this.bind_mut();
        let (state, diagnostics, _) = bound.parts();
        let was_alone = state.frames_alone > 0;
        state.frames_alone = if is_alone { state.frames_alone.saturating_add(1) } else { 0 };
        match state.frames_alone {
            0 => diagnostics.mended("indicator_layer"),
            FRAMES_OF_GRACE.. if !is_in_editor() => diagnostics.warning("indicator_layer", NO_LAYER),
            _ => {}
        }
        drop(bound);
        if is_edited && is_alone != was_alone {
            request.control.update_configuration_warnings();
        }
        if is_visible && (is_edited || is_alone) {
            alone::show(&request, is_edited);
        }
    }

    fn notified(&self, what: NodeNotification) {
        if what == NodeNotification::TRANSLATION_CHANGED {
            DialPainter::close(self.instance_id()).into_iter().for_each(drop_later);
        }
    }
}
