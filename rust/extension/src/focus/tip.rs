//! The marker on the focused node.

use glam::Vec2;
use godot::prelude::*;
use sightline_core::indicator::{OverlapMode, ProjectionMode, Style};

use super::host::State;
use super::{FocusPicker, traits};
use crate::indicator::{IndicatorHandle, IndicatorLayer, IndicatorStyle, Properties, first_layer_on};
use crate::support::{MAX_TEXT_LENGTH, NodeRef};

/// Above the markers that a game is likely to have.
const PRIORITY: i32 = 100;

pub struct Tip {
    pub enabled: bool,
    pub needs_lock: bool,
    pub layer: NodeRef<IndicatorLayer>,
    pub style: Option<Gd<IndicatorStyle>>,
    pub format: GString,
    shown: Option<Shown>,
    default_style: Option<Gd<IndicatorStyle>>,
    /// A label's getter may call back into the picker.
    is_refreshing: bool,
}

/// What a tip shows. Only changes are written to the handle, so a game's own changes to it last.
#[derive(Clone, PartialEq)]
struct Content {
    layer: NodeRef<IndicatorLayer>,
    node: NodeRef<Node3D>,
    style: Gd<IndicatorStyle>,
    text: GString,
}

struct Shown {
    handle: Gd<IndicatorHandle>,
    content: Content,
}

impl Default for Tip {
    fn default() -> Self {
        let format = "%s".into();
        Self {
            enabled: true,
            needs_lock: false,
            layer: NodeRef::default(),
            style: None,
            format,
            shown: None,
            default_style: None,
            is_refreshing: false,
        }
    }
}

impl Tip {
    pub fn handle(&self) -> Option<Gd<IndicatorHandle>> {
        self.shown.as_ref().map(|shown| shown.handle.clone()).filter(|handle| handle.bind().is_valid())
    }

    /// Adds, changes or removes the tip. Each of those runs scripts.
    pub fn refresh(picker: &mut Gd<FocusPicker>) {
        if !picker.is_instance_valid() {
            return;
        }
        let label = Self::label(picker);
        if !picker.is_instance_valid() {
            return;
        }
        let wanted = label.and_then(|label| picker.bind_mut().tip_content(&label));
        let mut bound = picker.bind_mut();
        let tip = &mut bound.state.tip;
        if let (Some(handle), Some(shown), Some(wanted)) = (tip.handle(), &mut tip.shown, &wanted)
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
        if let Some(old) = old {
            IndicatorHandle::remove(old.handle);
        }
        layer.get().inspect(|layer| IndicatorLayer::announce(layer));
    }

    fn label(picker: &mut Gd<FocusPicker>) -> Option<GString> {
        let mut bound = picker.bind_mut();
        let state = &mut bound.state;
        let node = state.tipped_node()?;
        if std::mem::replace(&mut state.tip.is_refreshing, true) {
            return Some(GString::from(&node.get_name()));
        }
        drop(bound);
        let label = traits::label(&node);
        if picker.is_instance_valid() {
            picker.bind_mut().state.tip.is_refreshing = false;
        }
        Some(label)
    }
}

impl State {
    fn tipped_node(&self) -> Option<Gd<Node3D>> {
        self.focused
            .get()
            .filter(|_| self.tip.enabled && (self.lock.is_some() || !self.tip.needs_lock))
            .cloned()
    }
}

impl Shown {
    fn new(mut content: Content) -> Option<Self> {
        let properties = Properties {
            target: content.node.clone(),
            style: Some(content.style.clone()),
            text: content.text.clone(),
            is_translated: true,
            priority: PRIORITY,
            ..Properties::default()
        };
        let handle = content.layer.get_mut()?.bind_mut().add_unannounced("FocusPicker", properties)?;
        Some(Self { handle, content })
    }
}

impl FocusPicker {
    fn tip_content(&mut self, label: &GString) -> Option<Content> {
        let node = self.state.tipped_node()?;
        let layer = self.state.tip.layer.get().cloned().or_else(|| first_layer_on(&self.active_camera()?))?;
        let label = if self.complaints.accepts("focus_label", label) {
            label.clone()
        } else {
            GString::from(&node.get_name())
        };
        let (label, format) =
            (self.base().atr(&label).to_string(), self.base().atr(&self.state.tip.format).to_string());
        let text =
            format.split("%%").map(|part| part.replacen("%s", &label, 1)).collect::<Vec<_>>().join("%");
        let text: String = text.chars().take(MAX_TEXT_LENGTH).collect();
        let tip = &mut self.state.tip;
        let style = tip
            .style
            .as_ref()
            .unwrap_or_else(|| tip.default_style.get_or_insert_with(label_over_frame))
            .clone();
        Some(Content {
            layer: NodeRef::to(&layer),
            node: NodeRef::to(&node),
            style,
            text: GString::from(&text),
        })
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
