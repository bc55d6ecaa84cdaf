//! The marker on the focused node.

use glam::Vec2;
use godot::prelude::*;
use sightline_core::marker::{Marker, OverlapMode, ProjectionMode, Style};

use super::FocusPicker;
use super::tip_state::{Content, Shown, Wording};
use crate::binding::{NodeRef, moves};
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
        let wording = Self::wording(picker);
        if !picker.is_instance_valid() {
            return;
        }
        let wanted = wording.and_then(|wording| picker.bind_mut().tip_content(wording));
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
            if let Some(progress) = wanted.progress.filter(|_| before.progress != wanted.progress) {
                IndicatorHandle::set_value(handle.clone(), progress.into());
            }
            if before.wording != wanted.wording {
                IndicatorHandle::set_prompt(
                    &handle,
                    wanted.wording.text.clone(),
                    wanted.wording.prompt.clone(),
                );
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
}

impl Shown {
    fn new(mut content: Content) -> Option<Self> {
        let plain = Marker { priority: PRIORITY, is_screen_only: true, ..Marker::default() };
        let properties = Properties {
            target: content.node.clone(),
            style: Some(content.style.clone()),
            text: content.wording.text.clone(),
            prompt: content.wording.prompt.clone(),
            auto_translate: false,
            plain: Marker { value: content.progress.unwrap_or(plain.value), ..plain },
            ..Properties::default()
        };
        let handle = content.layer.get_mut()?.bind_mut().add_unannounced("FocusPicker", properties)?;
        Some(Self { link: IndicatorHandle::link(&handle), content })
    }
}

impl FocusPicker {
    fn tip_content(&mut self, wording: Wording) -> Option<Content> {
        let node = self.state.tipped_node()?;
        let node = self.state.selection.point().get().cloned().unwrap_or(node);
        let progress = wording.prompt.is_some().then(|| self.state.hold_progress());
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
        Some(Content { layer: NodeRef::to(&layer), node: NodeRef::to(&node), style, wording, progress })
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
