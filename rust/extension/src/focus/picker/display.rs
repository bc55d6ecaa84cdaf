//! The layer that a picker shows things on.

use godot::prelude::*;
use sightline_core::focus::NodeId;
use sightline_core::input::Device;
use sightline_core::marker::Attention;

use super::state::PickerState;
use crate::binding::{NodeRef, ToEngine, moves};
use crate::input::EngineEvent;
use crate::marker::Store;
use crate::view::{IndicatorLayer, first_layer_on};
use crate::world::{Canvas, PlayState};

pub struct Display {
    pub layer: NodeRef<IndicatorLayer>,
    /// False in a pause or a cutscene.
    pub is_in_play: bool,
}

impl PickerState {
    pub fn display(&self, picker: &Gd<Node>) -> Option<Display> {
        let onlooker = self.onlooker(picker);
        let is_in_play =
            !self.is_paused && onlooker.as_ref().is_none_or(|onlooker| onlooker.state != PlayState::Away);
        let last = Some(&self.last_layer).filter(|layer| !is_in_play || moves::is_moving(layer));
        let layer = self.tip.layer.get().or(last.and_then(NodeRef::get)).cloned().or_else(|| {
            let onlooker = onlooker?;
            first_layer_on(&Vec::from_iter(
                onlooker.player.map(|player| player.camera).into_iter().chain([onlooker.camera]),
            ))
        })?;
        Some(Display { layer: NodeRef::to(&layer), is_in_play })
    }

    /// The interactable whose line of the tip a touch is on.
    pub fn touched_offer(&self, input: &EngineEvent) -> Option<NodeId> {
        let position = input.event.position.filter(|_| input.event.device == Some(Device::Touch))?;
        let layer = self.last_layer.in_tree().filter(|layer| layer.is_visible_in_tree())?;
        let canvas = Canvas::of(&layer.clone().upcast())?;
        self.tip.offer_at(canvas.point_of_event(position.to_engine(), input.viewport.in_tree()?)?)
    }

    /// Tells it what is focused or locked, so that its markers come first. It runs no script.
    pub fn tell_layer(&mut self, picker: InstanceId, display: Option<&Display>) {
        let layer = display.map(|display| display.layer.clone()).unwrap_or_default();
        let before = std::mem::replace(&mut self.last_layer, layer);
        if before != self.last_layer
            && let Some(store) = before.id().and_then(Store::find)
        {
            store.borrow_mut().attend(picker, None);
        }
        if let Some(layer) = self.last_layer.get() {
            let attention = if self.picker.is_locked() { Attention::Locked } else { Attention::Focused };
            let focus = self.picker.focus().map(|_| (self.focused(), attention));
            IndicatorLayer::store(layer).borrow_mut().attend(picker, focus);
        }
    }
}
