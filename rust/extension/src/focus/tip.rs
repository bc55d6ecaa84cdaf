//! The marker on the focused node.

use glam::Vec2;
use godot::prelude::*;
use sightline_core::marker::{Marker, OverlapMode, ProjectionMode, Style};
use sightline_core::text;

use super::state::PickerState;
use super::tip_state::{Content, Shown};
use super::{FocusPicker, traits};
use crate::binding::{NodeRef, can_auto_translate, moves};
use crate::marker::{IndicatorHandle, IndicatorStyle, Link, Properties};
use crate::view::{IndicatorLayer, first_layer_on};

/// Above the markers that a game is likely to have.
const PRIORITY: i32 = 100;

impl FocusPicker {
    /// Adds, changes or removes the tip. Each of those runs scripts.
    pub(super) fn refresh_tip(picker: &mut Gd<FocusPicker>) {
        if !picker.is_instance_valid() {
            return;
        }
        let text = Self::tip_text(picker);
        if !picker.is_instance_valid() {
            return;
        }
        let wanted = text.and_then(|text| picker.bind_mut().tip_content(text));
        let mut bound = picker.bind_mut();
        let tip = &mut bound.state.tip;
        if let (Some(handle), Some(shown), Some(wanted)) =
            (tip.link().and_then(Link::handle), &mut tip.shown, &wanted)
            && (&shown.content.layer, &shown.content.node) == (&wanted.layer, &wanted.node)
        {
            let before = std::mem::replace(&mut shown.content, wanted.clone());
            drop(bound);
            if before.style != wanted.style {
                IndicatorHandle::set_style(handle.clone(), Some(wanted.style.clone()));
            }
            if before.text != wanted.text {
                IndicatorHandle::set_text(handle, wanted.text.clone());
            }
            return;
        }
        let layer = wanted.as_ref().map(|wanted| wanted.layer.clone()).unwrap_or_default();
        let old = std::mem::replace(&mut tip.shown, wanted.and_then(Shown::new));
        drop(bound);
        if let Some(handle) = old.and_then(|old| old.link.handle()) {
            IndicatorHandle::remove(handle);
        }
        layer.get().inspect(|layer| IndicatorLayer::announce(layer));
    }

    /// Each step may run a script.
    fn tip_text(picker: &mut Gd<FocusPicker>) -> Option<GString> {
        let mut bound = picker.bind_mut();
        let state = &mut bound.state;
        let (node, format) = (state.tipped_node()?, state.tip.format.clone());
        let name = GString::from(&node.get_name());
        if std::mem::replace(&mut state.tip.is_refreshing, true) {
            return Some(state.tip.shown.as_ref().map_or(name, |shown| shown.content.text.clone()));
        }
        drop(bound);
        let is_translated = can_auto_translate(node.clone().upcast());
        let label = traits::label(&node);
        let mut picker = NodeRef::to(picker);
        let is_fit = picker.get_mut()?.bind_mut().diagnostics.accepts("focus_label", &label);
        let label = if is_fit { label } else { name };
        let label = if is_translated { picker.get()?.atr(&label) } else { label };
        let format = picker.get()?.atr(&format);
        picker.get_mut()?.bind_mut().state.tip.is_refreshing = false;
        Some(GString::from(&text::fill(&format.to_string(), &label.to_string())))
    }
}

impl PickerState {
    fn tipped_node(&self) -> Option<Gd<Node3D>> {
        self.selection
            .focused()
            .get()
            .filter(|_| self.tip.enabled && (self.selection.is_locked() || !self.tip.needs_lock))
            .cloned()
    }
}

impl Shown {
    fn new(mut content: Content) -> Option<Self> {
        let properties = Properties {
            target: content.node.clone(),
            style: Some(content.style.clone()),
            text: content.text.clone(),
            auto_translate: false,
            plain: Marker { priority: PRIORITY, is_screen_only: true, ..Marker::default() },
            ..Properties::default()
        };
        let handle = content.layer.get_mut()?.bind_mut().add_unannounced("FocusPicker", properties)?;
        Some(Self { link: IndicatorHandle::link(&handle), content })
    }
}

impl FocusPicker {
    fn tip_content(&mut self, text: GString) -> Option<Content> {
        let node = self.state.tipped_node()?;
        let last_layer = self.state.tip.shown.as_ref().map(|shown| &shown.content.layer);
        let moving_layer = || last_layer.filter(|layer| moves::is_moving(layer))?.get().cloned();
        let layer = self.state.tip.layer.get().cloned().or_else(moving_layer);
        let layer = layer.or_else(|| first_layer_on(&self.state.active_camera(&self.base())?))?;
        let tip = &mut self.state.tip;
        let style = tip
            .style
            .as_ref()
            .unwrap_or_else(|| tip.default_style.get_or_insert_with(label_over_frame))
            .clone();
        Some(Content { layer: NodeRef::to(&layer), node: NodeRef::to(&node), style, text })
    }
}

/// Clamped, so that the label of a door that fills the picture can still be read, and managed, so that
/// nameplates make way for it. It goes a long way round a keep-out area before it would hide.
fn label_over_frame() -> Gd<IndicatorStyle> {
    IndicatorStyle::from_plain(Style {
        projection_mode: ProjectionMode::ActorScreenBox,
        screen_box_anchor: Vec2::new(0.5, 0.0),
        pivot: Vec2::new(0.5, 1.0),
        screen_offset: Vec2::new(0.0, -8.0),
        clamp_to_screen: true,
        show_arrow: false,
        overlap_mode: OverlapMode::Displace,
        max_displacement: 512.0,
        show_icon: false,
        show_frame: true,
        ..Style::default()
    })
}
