//! What a picker holds of its tip.

use std::sync::Arc;

use godot::prelude::*;
use sightline_core::prompt::Prompt;

use crate::binding::NodeRef;
use crate::marker::{IndicatorStyle, Link};
use crate::view::IndicatorLayer;

pub struct TipState {
    pub enabled: bool,
    pub needs_lock: bool,
    pub layer: NodeRef<IndicatorLayer>,
    pub style: Option<Gd<IndicatorStyle>>,
    pub format: GString,
    pub shown: Option<Shown>,
    pub default_style: Option<Gd<IndicatorStyle>>,
    /// A label's getter or a translation may call back into the picker.
    pub is_refreshing: bool,
}

/// What a tip shows. Only changes are written to the handle, so a game's own changes to it last.
#[derive(Clone, PartialEq)]
pub struct Content {
    pub layer: NodeRef<IndicatorLayer>,
    pub node: NodeRef<Node3D>,
    pub style: Gd<IndicatorStyle>,
    pub wording: Wording,
    /// Of the hold, if it has a prompt.
    pub progress: Option<f32>,
}

#[derive(Clone, PartialEq)]
pub struct Wording {
    pub text: GString,
    pub prompt: Option<Arc<Prompt>>,
}

pub struct Shown {
    pub link: Link,
    pub content: Content,
}

impl Default for TipState {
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

impl Drop for TipState {
    fn drop(&mut self) {
        self.shown.take().inspect(|shown| shown.link.withdraw());
    }
}

impl TipState {
    pub fn link(&self) -> Option<Link> {
        self.shown.as_ref().map(|shown| shown.link)
    }
}
