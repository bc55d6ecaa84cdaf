//! The layers that are in the tree, for those that put markers on them.

use std::cell::Cell;

use godot::classes::Camera3D;
use godot::prelude::*;

use super::class::IndicatorLayer;
use crate::binding::Registry;

/// Looks at the Indicator3Ds from an id on, and adds markers for at most a share of a crowd of them. Returns where it stopped.
type Invitation = fn(&Gd<IndicatorLayer>, Option<InstanceId>, f32) -> Option<InstanceId>;

/// Of a crowd, in each update but the first. That is in the frame in which a player respawns, which has work enough.
const SHARE_IN_AN_UPDATE: f32 = 0.25;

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

/// Goes on from where it stopped, unless the audience `is_new`. A script that could tell gets all the markers at once.
pub fn invite_nodes(layer: &Gd<IndicatorLayer>, is_new: bool, is_asked_for: bool) {
    let shared = IndicatorLayer::store(layer);
    let from = shared.borrow().next_to_invite.filter(|_| !is_new);
    if let Some(invite) = INVITE.get()
        && (is_new || from.is_some())
    {
        let can_wait =
            layer.bind().state.auto_update && !is_asked_for && !layer.has_connections("indicator_added");
        let share = if is_new { 0.0 } else { SHARE_IN_AN_UPDATE };
        let next = invite(layer, from, if can_wait { share } else { 1.0 });
        shared.borrow_mut().next_to_invite = next;
    }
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
