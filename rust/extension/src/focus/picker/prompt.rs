//! What the tip says, and where. Reading a label or translating may run a script.

use std::sync::Arc;

use godot::prelude::*;
use sightline_core::focus::Offer;
use sightline_core::input::{Device, JOYPAD_NONE};
use sightline_core::prompt::{Cap, Holding, Line, Prompt};
use sightline_core::text;

use super::candidate;
use super::class::FocusPicker;
use super::state::PickerState;
use super::tip::{Content, Wording};
use crate::binding::{NodeRef, can_auto_translate, moves};
use crate::focus::interactable::FocusInteractable3D;
use crate::input::{USUAL_BUTTON, USUAL_KEY, cap_of_action, cap_of_key, cap_of_pad_button, check_action};
use crate::view::first_layer_on;
use crate::world::PlayState;

/// More would not fit on a screen.
const MOST_LINES: usize = 16;

impl FocusPicker {
    pub(super) fn refresh_tip(this: &mut Gd<Self>) {
        let wording = Self::wording(this);
        if this.is_instance_valid() {
            let mut bound = this.bind_mut();
            let content = wording.and_then(|wording| bound.tip_content(wording));
            let finish = bound.state.tip.show(content);
            drop(bound);
            finish();
        }
    }

    fn wording(this: &mut Gd<Self>) -> Option<Wording> {
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        let node = tipped_node(state)?;
        if std::mem::replace(&mut state.tip.is_being_worded, true) {
            let name = || Wording { text: GString::from(&node.get_name()), prompt: None };
            return Some(state.tip.content().map_or_else(name, |shown| shown.wording.clone()));
        }
        let offers = Vec::from_iter(state.picker.offers().iter().take(MOST_LINES).copied());
        drop(bound);
        let mut picker = NodeRef::to(this);
        let wording = compose(&mut picker, &NodeRef::to(&node), offers);
        picker.get_mut()?.bind_mut().state.tip.is_being_worded = false;
        wording
    }

    fn tip_content(&mut self, wording: Wording) -> Option<Content> {
        let (onlooker, state) = (self.state.onlooker(&self.to_gd().upcast()), &mut self.state);
        let node = tipped_node(state)?;
        let node = NodeRef::by_id(state.picker.lock_point()).get().cloned().unwrap_or(node);
        let progress = wording.prompt.is_some().then(|| state.picker.hold().map_or(0.0, |hold| hold.1));
        let is_in_play =
            !state.is_paused && onlooker.as_ref().is_none_or(|onlooker| onlooker.state != PlayState::Away);
        let last_layer = state.tip.content().map(|shown| &shown.layer);
        let last_layer = || last_layer.filter(|layer| !is_in_play || moves::is_moving(layer))?.get().cloned();
        let layer = state.tip.layer.get().cloned().or_else(last_layer).or_else(|| {
            let onlooker = onlooker?;
            first_layer_on(&Vec::from_iter(
                onlooker.player.map(|player| player.camera).into_iter().chain([onlooker.camera]),
            ))
        })?;
        let (layer, node) = (NodeRef::to(&layer), NodeRef::to(&node));
        Some(Content { layer, node, style: state.tip.style(), wording, progress, is_in_play })
    }
}

fn tipped_node(state: &PickerState) -> Option<Gd<Node3D>> {
    let is_shown = state.tip.enabled && (state.picker.is_locked() || !state.tip.needs_lock);
    if is_shown { state.focused().get().cloned() } else { None }
}

fn compose(picker: &mut NodeRef<FocusPicker>, node: &NodeRef<Node3D>, offers: Vec<Offer>) -> Option<Wording> {
    let format = picker.get()?.bind().state.tip.format.clone();
    let format = picker.get()?.atr(&format).to_string();
    if offers.is_empty() {
        let text = text::fill(&format, &label_of(picker, node)?.to_string());
        return Some(Wording { text: GString::from(&text), prompt: None });
    }
    let lines = offers.into_iter().filter_map(|offer| line_of(picker, node, offer, &format));
    let prompt = Prompt { lines: lines.collect() };
    Some(Wording { text: GString::from(&prompt.text()), prompt: Some(Arc::new(prompt)) })
}

fn label_of(picker: &mut NodeRef<FocusPicker>, node: &NodeRef<Node3D>) -> Option<GString> {
    let node = node.get()?;
    let (name, is_translated) = (GString::from(&node.get_name()), can_auto_translate(node.clone().upcast()));
    let label = candidate::label(node);
    let is_fit = picker.get_mut()?.bind_mut().diagnostics.accepts("focus_label", &label);
    let label = if is_fit { label } else { name };
    Some(if is_translated { picker.get()?.atr(&label) } else { label })
}

fn line_of(
    picker: &mut NodeRef<FocusPicker>,
    node: &NodeRef<Node3D>,
    offer: Offer,
    format: &str,
) -> Option<Line> {
    let interactable = NodeRef::<FocusInteractable3D>::by_id(offer.node);
    let (own, bound) = (interactable.get()?.bind(), picker.get()?.bind());
    let (state, is_available) = (&bound.state, offer.is_available);
    check_action(interactable.id()?, "action", &own.state.action, &own.diagnostics);
    let action = state.action_of(interactable.get()?);
    let shares_with_tap = || {
        let mut taps = state.picker.offers().iter().filter(|other| other.hold_time <= 0.0);
        taps.any(|tap| NodeRef::by_id(tap.node).get().is_some_and(|tap| state.action_of(tap) == action))
    };
    let holding = match state.picker.hold() {
        Some((held, _)) if held == offer.node => Holding::UnderWay,
        _ if is_available
            && offer.hold_time > 0.0
            && (state.config.hold_scale > 0.0 || shares_with_tap()) =>
        {
            Holding::Needed
        }
        _ => Holding::NotNeeded,
    };
    let cap = if is_available { cap_of(state, &action) } else { None };
    let has_own_text = is_available || own.state.unavailable_text.is_empty();
    let text = if has_own_text { &own.state.text } else { &own.state.unavailable_text }.clone();
    drop((own, bound));
    let text = if text.is_empty() { label_of(picker, node)? } else { interactable.get()?.atr(&text) };
    let cap = match cap {
        // "E" and "X" are what is printed on the key, and a game may translate those as east or a cross.
        Some(cap) if cap.name.chars().count() > 2 => {
            Some(Cap { name: picker.get()?.atr(&cap.name).to_string(), ..cap })
        }
        cap => cap,
    };
    Some(Line { cap, holding, text: text::fill(format, &text.to_string()), is_available })
}

/// On the device last used. If the action has nothing there, on another that the player has.
fn cap_of(PickerState { config, picker, .. }: &PickerState, action: &StringName) -> Option<Cap> {
    let pad = (config.joypad_device != JOYPAD_NONE).then(|| Device::Pad(config.joypad_device.max(0)));
    let last = picker.last_device().filter(|&device| config.obeys(Some(device)));
    let others = config.keyboard_enabled.then_some(Device::Keyboard).into_iter().chain(pad);
    last.into_iter().chain(others.filter(|_| last != Some(Device::Touch))).find_map(|device| match device {
        _ if !action.is_empty() => cap_of_action(action, device),
        Device::Keyboard => Some(cap_of_key(USUAL_KEY)),
        Device::Pad(pad) => Some(cap_of_pad_button(USUAL_BUTTON, pad)),
        Device::Touch => None,
    })
}
