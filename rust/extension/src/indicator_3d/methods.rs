//! An Indicator3D's methods, as scripts see them.

use godot::prelude::*;

use super::class::Indicator3D;
use super::markers::NODES;
use crate::binding::{Call, node_argument, run_posted};
use crate::marker::IndicatorHandle;
use crate::view::{IndicatorLayer, LAYERS};

#[godot_api(secondary)]
impl Indicator3D {
    /// This node's marker on an [IndicatorLayer], or null if that layer does not show it.
    #[func(gd_self)]
    fn get_handle(mut this: Gd<Self>, layer: Variant) -> Option<Gd<IndicatorHandle>> {
        let _call = Call::begin(&this, "get_handle")?;
        let layer = node_argument::<IndicatorLayer>(&layer, "get_handle", &mut this.bind_mut().diagnostics)
            .ok()??;
        run_posted();
        let is_listed = NODES.with(|nodes| nodes.has(&this)) && LAYERS.with(|layers| layers.has(&layer));
        is_listed.then(|| Self::reconsider(this, layer))??.handle()
    }
}
