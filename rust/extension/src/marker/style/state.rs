//! What an IndicatorStyle holds.

use godot::classes::{Curve, LabelSettings, Material, Texture2D};
use godot::prelude::*;
use sightline_core::marker::{ClampShape, OverlapMode, ProjectionMode, Style};

use crate::binding::Choice;

pub const DEFAULT_DISTANCE_FORMAT: &str = "%d m";

impl Choice for ProjectionMode {
    const ALL: &[Self] = &[
        Self::ComponentPoint,
        Self::ComponentBox,
        Self::ComponentScreenBox,
        Self::ActorBox,
        Self::ActorScreenBox,
    ];
}

impl Choice for ClampShape {
    const ALL: &[Self] = &[Self::Rect, Self::Ellipse];
}

impl Choice for OverlapMode {
    const ALL: &[Self] = &[Self::Allow, Self::Displace, Self::Hide, Self::Cluster];
}

#[derive(Clone)]
pub struct StyleState {
    pub plain: Style,
    pub scale_curve: Option<Gd<Curve>>,
    pub alpha_curve: Option<Gd<Curve>>,
    pub arrow_texture: Option<Gd<Texture2D>>,
    pub arrow_material: Option<Gd<Material>>,
    pub icon: Option<Gd<Texture2D>>,
    pub label_settings: Option<Gd<LabelSettings>>,
    pub distance_format: GString,
    pub widget_scene: Option<Gd<PackedScene>>,
}

impl Default for StyleState {
    fn default() -> Self {
        Self {
            plain: Style::default(),
            scale_curve: None,
            alpha_curve: None,
            arrow_texture: None,
            arrow_material: None,
            icon: None,
            label_settings: None,
            distance_format: DEFAULT_DISTANCE_FORMAT.into(),
            widget_scene: None,
        }
    }
}
