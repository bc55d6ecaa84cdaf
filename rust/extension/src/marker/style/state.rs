//! What an IndicatorStyle holds.

use godot::classes::{Curve, LabelSettings, Material, StyleBox, Texture2D};
use godot::prelude::*;
use sightline_core::marker::{
    ClampShape, DisplaceDirection, IconSide, OcclusionTest, OverlapMode, ProjectionMode, Style,
};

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

impl Choice for DisplaceDirection {
    const ALL: &[Self] = &[Self::Any, Self::Up];
}

impl Choice for OcclusionTest {
    const ALL: &[Self] = &[Self::Anchor, Self::Target];
}

impl Choice for IconSide {
    const ALL: &[Self] = &[Self::Below, Self::Left];
}

#[derive(Clone)]
pub struct StyleState {
    pub plain: Style,
    pub scale_curve: Option<Gd<Curve>>,
    pub alpha_curve: Option<Gd<Curve>>,
    pub age_scale_curve: Option<Gd<Curve>>,
    pub age_alpha_curve: Option<Gd<Curve>>,
    pub arrow_texture: Option<Gd<Texture2D>>,
    pub arrow_material: Option<Gd<Material>>,
    pub icon: Option<Gd<Texture2D>>,
    pub label_settings: Option<Gd<LabelSettings>>,
    pub distance_format: GString,
    pub long_distance_format: GString,
    pub background: Option<Gd<StyleBox>>,
    pub widget_scene: Option<Gd<PackedScene>>,
}

impl Default for StyleState {
    fn default() -> Self {
        Self {
            plain: Style::default(),
            scale_curve: None,
            alpha_curve: None,
            age_scale_curve: None,
            age_alpha_curve: None,
            arrow_texture: None,
            arrow_material: None,
            icon: None,
            label_settings: None,
            distance_format: DEFAULT_DISTANCE_FORMAT.into(),
            long_distance_format: GString::new(),
            background: None,
            widget_scene: None,
        }
    }
}
