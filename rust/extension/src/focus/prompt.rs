//! What the tip says. Each step may run a script.

use std::sync::Arc;

use godot::prelude::*;
use sightline_core::prompt::{Cap, Holding, Line, Prompt};
use sightline_core::text;

use super::interactable::FocusInteractable3D;
use super::tip_state::Wording;
use super::{FocusPicker, traits};
use crate::binding::{NodeRef, can_auto_translate};
use crate::input::check_action;

/// More would not fit on a screen.
const MOST_LINES: usize = 16;

impl FocusPicker {
    pub(super) fn wording(picker: &mut Gd<Self>) -> Option<Wording> {
        let mut bound = picker.bind_mut();
        let state = &mut bound.state;
        let node = state.tipped_node()?;
        if std::mem::replace(&mut state.tip.is_refreshing, true) {
            let name = || Wording { text: GString::from(&node.get_name()), prompt: None };
            return Some(state.tip.shown.as_ref().map_or_else(name, |shown| shown.content.wording.clone()));
        }
        let offers: Vec<_> = state.offers().iter().take(MOST_LINES).map(NodeRef::to).collect();
        drop(bound);
        let mut picker = NodeRef::to(picker);
        let wording = compose(&mut picker, &NodeRef::to(&node), offers);
        picker.get_mut()?.bind_mut().state.tip.is_refreshing = false;
        wording
    }
}

fn compose(
    picker: &mut NodeRef<FocusPicker>,
    node: &NodeRef<Node3D>,
    offers: Vec<NodeRef<FocusInteractable3D>>,
) -> Option<Wording> {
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
    let label = traits::label(node);
    let is_fit = picker.get_mut()?.bind_mut().diagnostics.accepts("focus_label", &label);
    let label = if is_fit { label } else { name };
    Some(if is_translated { picker.get()?.atr(&label) } else { label })
}

fn line_of(
    picker: &mut NodeRef<FocusPicker>,
    node: &NodeRef<Node3D>,
    offer: NodeRef<FocusInteractable3D>,
    format: &str,
) -> Option<Line> {
    let (own, bound) = (offer.get()?.bind(), picker.get()?.bind());
    let listener = &bound.state.listener;
    check_action(offer.id()?, "action", &own.state.action, &own.diagnostics);
    let (text, cap) = (own.state.text.clone(), listener.cap_of(&own.state.action));
    let holding = match &listener.held {
        Some(held) if held.interactable == offer => Holding::UnderWay,
        _ if own.state.hold_time > 0.0 => Holding::Needed,
        _ => Holding::NotNeeded,
    };
    drop((own, bound));
    let text = if text.is_empty() { label_of(picker, node)? } else { offer.get()?.atr(&text) };
    let cap = match cap {
        // "E" and "X" are what is printed on the key, and a game may translate those as east or a cross.
        Some(cap) if cap.name.chars().count() > 2 => {
            Some(Cap { name: picker.get()?.atr(&cap.name).to_string(), ..cap })
        }
        cap => cap,
    };
    Some(Line { cap, holding, text: text::fill(format, &text.to_string()) })
}
