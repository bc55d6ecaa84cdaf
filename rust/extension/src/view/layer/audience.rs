//! The layers that are in the tree, for those that put markers on them.

use std::cell::Cell;

use godot::classes::Camera3D;
use godot::prelude::*;

use super::class::IndicatorLayer;
use crate::binding::Registry;

type Invitation = fn(&Gd<IndicatorLayer>);

thread_local! {
    pub static LAYERS: Registry<IndicatorLayer> = const { Registry::new() };
    /// Those of the scene that is open in the editor, which show nothing.
    pub static EDITED_LAYERS: Registry<IndicatorLayer> = const { Registry::new() };
    static INVITE: Cell<Option<Invitation>> = const { Cell::new(None) };
}

/// Has `invite` called whenever a layer shows another world or other nodes, or has been cleared.
/// It must run no script.
pub fn on_new_audience(invite: Invitation) {
    INVITE.set(Some(invite));
}

pub fn invite_nodes(layer: &Gd<IndicatorLayer>) {
    INVITE.get().inspect(|invite| invite(layer));
}

/// The first visible layer in the tree that marks the picture of one of the cameras, or else the first hidden one.
/// Another player's HUD may be on the same camera, and hidden.
pub fn first_layer_on(cameras: &[Gd<Camera3D>]) -> Option<Gd<IndicatorLayer>> {
    let marks = |layer: &Gd<IndicatorLayer>| {
        layer.bind().state.active_camera(layer).is_some_and(|own| cameras.contains(&own))
    };
    first_layer(|layer| layer.is_visible_in_tree() && marks(layer)).or_else(|| first_layer(marks))
}

pub fn first_layer(counts: impl Fn(&Gd<IndicatorLayer>) -> bool) -> Option<Gd<IndicatorLayer>> {
    let layers = LAYERS.with(Registry::members).filter(counts);
    layers.reduce(|first, other| if first.is_greater_than(&other) { other } else { first })
}
