//! The marker on the focused node.

use std::sync::Arc;

use glam::Vec2;
use godot::prelude::*;
use sightline_core::focus::NodeId;
use sightline_core::marker::{Marker, OverlapMode, ProjectionMode, Style};
use sightline_core::prompt::{Holding, PadFamily, Prompt};

use super::button_textures::ButtonTextures;
use crate::binding::{Choice, Data, NodeRef, Stored};
use crate::marker::{IndicatorHandle, IndicatorStyle, Link, Properties};
use crate::view::IndicatorLayer;

/// Above the markers that a game is likely to have.
const PRIORITY: i32 = 100;

/// The picker's properties for its tip, and what that shows.
pub struct Tip {
    pub enabled: bool,
    pub needs_lock: bool,
    pub layer: NodeRef<IndicatorLayer>,
    pub style: Option<Gd<IndicatorStyle>>,
    pub format: GString,
    pub pad_family: Option<PadFamily>,
    pub button_textures: ButtonTextures,
    /// A label's getter or a translation may call back into the picker.
    pub is_being_worded: bool,
    shown: Option<(Link, Content)>,
    default_style: Option<Gd<IndicatorStyle>>,
}

/// What a tip shows. Only changes are written to the handle, so a game's own changes to it last.
#[derive(Clone, PartialEq)]
pub struct Content {
    pub layer: NodeRef<IndicatorLayer>,
    pub node: NodeRef<Node3D>,
    /// Whether the player is looking at the middle of the picture, and not at a pointer.
    pub is_at_crosshair: bool,
    pub style: Gd<IndicatorStyle>,
    pub wording: Wording,
    /// Of the hold, if it has a prompt.
    pub progress: Option<f32>,
    /// False while play has stopped. The marker is kept for when it goes on.
    pub is_in_play: bool,
}

#[derive(Clone, PartialEq)]
pub struct Wording {
    pub text: GString,
    pub prompt: Option<Arc<Prompt>>,
    /// The interactable of each line.
    pub offers: Vec<NodeId>,
}

impl Choice for Option<PadFamily> {
    const ALL: &[Self] =
        &[None, Some(PadFamily::Xbox), Some(PadFamily::PlayStation), Some(PadFamily::Nintendo)];
}

impl Content {
    /// `data` with the `lines` that a widget reads.
    fn with_lines(&self, data: &Data) -> Data {
        let lines = self.wording.prompt.iter().flat_map(|prompt| &prompt.lines).map(|line| {
            let progress = self.progress.filter(|_| line.holding == Holding::UnderWay).unwrap_or_default();
            let button = line.cap.as_ref().map_or("", |cap| &cap.button);
            let line: VarDictionary =
                vdict! { "text" => &*line.text, "button" => button, "available" => line.is_available, "progress" => progress };
            line.to_variant()
        });
        data.with("lines", &lines.collect::<VarArray>().to_variant())
    }
}

impl Default for Tip {
    fn default() -> Self {
        Self {
            enabled: true,
            needs_lock: false,
            layer: NodeRef::default(),
            style: None,
            format: "%s".into(),
            pad_family: None,
            button_textures: ButtonTextures::default(),
            is_being_worded: false,
            shown: None,
            default_style: None,
        }
    }
}

impl Drop for Tip {
    fn drop(&mut self) {
        if let Some(link) = self.link() {
            link.withdraw();
        }
    }
}

impl Tip {
    pub fn link(&self) -> Option<Link> {
        self.shown.as_ref().map(|shown| shown.0)
    }

    pub fn content(&self) -> Option<&Content> {
        self.shown.as_ref().map(|shown| &shown.1)
    }

    pub fn style(&mut self) -> Gd<IndicatorStyle> {
        self.style.as_ref().unwrap_or_else(|| self.default_style.get_or_insert_with(label_over_frame)).clone()
    }

    /// The interactable whose line is at a point of the tip's layer.
    pub fn offer_at(&self, point: Vec2) -> Option<NodeId> {
        let (link, content) = self.shown.as_ref()?;
        content.wording.offers.get(link.line_at(point)?).copied()
    }

    /// Adds, changes or removes the marker. What it returns finishes that, and runs scripts.
    #[must_use]
    pub fn show(&mut self, wanted: Option<Content>) -> Box<dyn FnOnce()> {
        if let (Some(handle), Some((_, shown)), Some(wanted)) =
            (self.link().and_then(Link::handle), &mut self.shown, &wanted)
            && (&shown.layer, &shown.node, shown.is_at_crosshair)
                == (&wanted.layer, &wanted.node, wanted.is_at_crosshair)
        {
            if shown == wanted {
                return Box::new(|| {});
            }
            let (before, wanted) = (std::mem::replace(shown, wanted.clone()), wanted.clone());
            return Box::new(move || write_changes(&handle, &before, wanted));
        }
        let layer = wanted.as_ref().map(|wanted| wanted.layer.clone()).unwrap_or_default();
        let old = std::mem::replace(&mut self.shown, wanted.and_then(add_marker));
        Box::new(move || {
            if let Some(handle) = old.and_then(|old| old.0.handle()) {
                IndicatorHandle::remove(handle);
            }
            if let Some(layer) = layer.get() {
                IndicatorLayer::emit_pending(layer);
            }
        })
    }
}

fn write_changes(handle: &Gd<IndicatorHandle>, before: &Content, wanted: Content) {
    // Before the rest, so that any handler of `changed` finds the lines as they are to be.
    if (&before.wording, before.progress) != (&wanted.wording, wanted.progress) {
        let data = IndicatorHandle::record(handle).lock().properties.data.read();
        IndicatorHandle::set_data(handle.clone(), wanted.with_lines(&data));
    }
    if before.style != wanted.style {
        IndicatorHandle::set_style(handle.clone(), Some(wanted.style));
    }
    if let Some(progress) = wanted.progress.filter(|_| before.progress != wanted.progress) {
        IndicatorHandle::set_value(handle.clone(), progress.into());
    }
    if before.is_in_play != wanted.is_in_play {
        IndicatorHandle::set_visible(handle.clone(), wanted.is_in_play);
    }
    if before.wording != wanted.wording {
        IndicatorHandle::set_prompt(handle, wanted.wording.text, wanted.wording.prompt);
    }
}

fn add_marker(mut content: Content) -> Option<(Link, Content)> {
    let plain = Marker {
        priority: PRIORITY,
        is_screen_only: true,
        is_tip: true,
        stays_near_crosshair: content.is_at_crosshair,
        ..Marker::default()
    };
    let properties = Properties {
        target: content.node.clone(),
        style: Some(content.style.clone()),
        text: content.wording.text.clone(),
        prompt: content.wording.prompt.clone(),
        auto_translate: false,
        visible: content.is_in_play,
        data: content.with_lines(&Data::default()).into(),
        plain: Marker { value: content.progress.unwrap_or(plain.value), ..plain },
        ..Properties::default()
    };
    let handle = content.layer.get_mut()?.bind_mut().add_without_emitting("FocusPicker", properties)?;
    Some((IndicatorHandle::link(&handle), content))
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
