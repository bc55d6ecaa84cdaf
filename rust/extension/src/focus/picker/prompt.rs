//! What the tip says, and where. Reading a label or translating may run a script.

use std::sync::Arc;

use godot::prelude::*;
use sightline_core::focus::Offer;
use sightline_core::input::{Device, JOYPAD_NONE};
use sightline_core::prompt::{Cap, CapFace, Holding, Line, Prompt};
use sightline_core::text;

use super::candidate;
use super::class::FocusPicker;
use super::display::Display;
use super::state::{AimMode, PickerState};
use super::tip::{Content, Wording};
use crate::binding::{NodeRef, can_auto_translate};
use crate::focus::interactable::FocusInteractable3D;
use crate::input::{USUAL_BUTTON, USUAL_KEY, cap_of_action, cap_of_key, cap_of_pad_button, check_action};

/// More would not fit on a screen.
const MOST_LINES: usize = 16;

impl FocusPicker {
    /// And the hints.
    pub(super) fn refresh_tip(this: &mut Gd<Self>) {
        let wording = Self::wording(this);
        if this.is_instance_valid() {
            let mut bound = this.bind_mut();
            let (node, state) = (bound.to_gd().upcast(), &mut bound.state);
            let display = state.display(&node);
            state.tell_layer(node.instance_id(), display.as_ref());
            let hinted = Vec::from_iter(state.picker.hints());
            let in_play = display.as_ref().filter(|display| display.is_in_play);
            state.hints.show(&hinted, in_play.map(|display| display.layer.clone()).unwrap_or_default());
            let content =
                wording.zip(display).and_then(|(wording, display)| tip_content(state, wording, display));
            let finish = state.tip.show(content);
            drop(bound);
            finish();
        }
    }

    fn wording(this: &mut Gd<Self>) -> Option<Wording> {
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        let node = tipped_node(state)?;
        if std::mem::replace(&mut state.tip.is_being_worded, true) {
            let name = || Wording { text: GString::from(&node.get_name()), prompt: None, offers: Vec::new() };
            return Some(state.tip.content().map_or_else(name, |shown| shown.wording.clone()));
        }
        let offers = Vec::from_iter(state.picker.offers().iter().take(MOST_LINES).copied());
        drop(bound);
        let mut picker = NodeRef::to(this);
        let wording = compose(&mut picker, &NodeRef::to(&node), offers);
        picker.get_mut()?.bind_mut().state.tip.is_being_worded = false;
        wording
    }
}

fn tip_content(state: &mut PickerState, wording: Wording, display: Display) -> Option<Content> {
    let node = tipped_node(state)?;
    let node = NodeRef::to(&NodeRef::by_id(state.picker.lock_point()).get().cloned().unwrap_or(node));
    let progress = wording.prompt.is_some().then(|| state.picker.hold().map_or(0.0, |hold| hold.1));
    let Display { layer, is_in_play } = display;
    let is_at_crosshair = matches!(state.aim_mode, AimMode::Center | AimMode::Nearest);
    Some(Content { layer, node, is_at_crosshair, style: state.tip.style(), wording, progress, is_in_play })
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
        return Some(Wording { text: GString::from(&text), prompt: None, offers: Vec::new() });
    }
    let lines =
        offers.into_iter().filter_map(|offer| Some((offer.node, line_of(picker, node, offer, &format)?)));
    let (offers, lines) = lines.unzip();
    let prompt = Prompt { lines };
    Some(Wording { text: GString::from(&prompt.text()), prompt: Some(Arc::new(prompt)), offers })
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
    // With no key there is nothing to hold, and nothing for the ring to go round.
    let holding = if cap.is_some() { holding } else { Holding::NotNeeded };
    let has_own_text = is_available || own.state.unavailable_text.is_empty();
    let text = if has_own_text { &own.state.text } else { &own.state.unavailable_text }.clone();
    let texture = cap.as_ref().and_then(|cap| state.tip.button_textures.of(&cap.button));
    drop((own, bound));
    let text = if text.is_empty() { label_of(picker, node)? } else { interactable.get()?.atr(&text) };
    let cap = match cap {
        // "E" and "X" are what is printed on the key, and a game may translate those as east or a cross.
        Some(cap) if cap.name.chars().count() > 2 => {
            Some(Cap { name: picker.get()?.atr(&cap.name).to_string(), ..cap })
        }
        cap => cap,
    };
    let own_face = texture.map(|texture| CapFace::Texture {
        id: texture.instance_id().to_i64(),
        size: [texture.get_width(), texture.get_height()],
    });
    let cap = cap.map(|cap| Cap { face: own_face.unwrap_or(cap.face), ..cap });
    Some(Line { cap, holding, text: text::fill(format, &text.to_string()), is_available })
}

/// On the device last used. If the action has nothing there, on another that the player has.
fn cap_of(PickerState { config, picker, tip, .. }: &PickerState, action: &StringName) -> Option<Cap> {
    let pad = (config.joypad_device != JOYPAD_NONE).then(|| Device::Pad(config.joypad_device.max(0)));
    let last = picker.last_device().filter(|&device| config.obeys(Some(device)));
    let others = config.keyboard_enabled.then_some(Device::Keyboard).into_iter().chain(pad);
    last.into_iter().chain(others).find_map(|device| match device {
        Device::Touch => Some(cap_of_action(action, device, None).unwrap_or_else(Cap::touch)),
        _ if !action.is_empty() => cap_of_action(action, device, tip.pad_family),
        Device::Keyboard => Some(cap_of_key(USUAL_KEY)),
        Device::Pad(pad) => Some(cap_of_pad_button(USUAL_BUTTON, pad, tip.pad_family)),
    })
}
