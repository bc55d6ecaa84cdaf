//! A layer's copy of one IndicatorStyle.

use glam::Vec2;
use godot::classes::{Control, Curve};
use godot::prelude::*;
use sightline_core::indicator::{DistanceCurve, Style};

use crate::binding::{Watch, drop_later};
use crate::indicator::IndicatorStyle;
use crate::marker::style::lifecycle::StyleState;
use crate::render::{DistanceFormat, Typeface};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum WidgetFit {
    #[default]
    Untried,
    /// The size of a new instance.
    Size(Vec2),
    /// The marker is drawn as if there were no scene.
    Broken,
}

/// What has changed for all of a layer's text.
#[derive(Clone, Copy, Default)]
pub struct TextChanges {
    pub fonts: bool,
    pub language: bool,
    pub pixel_scale: bool,
}

pub struct ResolvedStyle {
    /// None: the default values.
    source: Option<Gd<IndicatorStyle>>,
    watch: Watch,
    label_watch: Watch,
    pub copy: StyleState,
    pub typeface: Typeface,
    pub distance_format: DistanceFormat,
    pub widget_fit: WidgetFit,
    /// Whether the present update found it changed.
    pub has_changed: bool,
}

impl ResolvedStyle {
    pub fn new(source: Option<Gd<IndicatorStyle>>) -> Self {
        Self {
            source,
            watch: Watch::default(),
            label_watch: Watch::default(),
            copy: StyleState::default(),
            typeface: Typeface::default(),
            distance_format: DistanceFormat::default(),
            widget_fit: WidgetFit::Untried,
            has_changed: false,
        }
    }

    /// Returns the resource's plain values if it, or anything in it, has changed. Its last step may
    /// run a script.
    pub fn refresh(&mut self, layer: &Gd<Control>, pixel_scale: f32, changes: TextChanges) -> Option<Style> {
        let is_stale = self.watch.take_stale();
        let style = is_stale.then(|| self.copy_source());
        let has_new_font = self.label_watch.take_stale();
        if has_new_font {
            self.label_watch.on_change(&self.copy.label_settings);
        }
        if has_new_font || changes.fonts || changes.language || changes.pixel_scale {
            let is_same_font = !(has_new_font || changes.fonts || changes.language);
            self.typeface.refresh(self.copy.label_settings.as_ref(), layer, pixel_scale, is_same_font);
            self.has_changed = true;
        }
        if (is_stale || changes.language) && self.copy.plain.show_distance {
            self.distance_format.refresh(layer.atr(&self.copy.distance_format));
        }
        self.has_changed |= is_stale;
        style
    }

    pub fn widget_scene(&self) -> Option<&Gd<PackedScene>> {
        self.copy.widget_scene.as_ref().filter(|_| self.widget_fit != WidgetFit::Broken)
    }

    fn copy_source(&mut self) -> Style {
        // First, or a change that another thread makes in between would be missed.
        self.watch.on_change(&self.source);
        let copy = self.source.as_ref().map(|source| source.bind().state.clone()).unwrap_or_default();
        if copy.label_settings != self.copy.label_settings {
            self.label_watch.invalidate();
        }
        if copy.widget_scene != self.copy.widget_scene {
            self.widget_fit = WidgetFit::Untried;
        }
        self.watch.on_change(&copy.scale_curve);
        self.watch.on_change(&copy.alpha_curve);
        self.watch.on_change(&copy.icon);
        self.watch.on_change(&copy.arrow_texture);
        let mut style = Style {
            scale_curve: bake(&copy.scale_curve),
            alpha_curve: bake(&copy.alpha_curve),
            ..copy.plain.clone()
        };
        style.reconcile_distances();
        drop_later(std::mem::replace(&mut self.copy, copy));
        Style { has_widget: self.widget_scene().is_some(), ..style }
    }
}

/// A curve with no points has just been made, and must not make every marker vanish.
fn bake(curve: &Option<Gd<Curve>>) -> Option<DistanceCurve> {
    let curve = curve.as_ref().filter(|curve| curve.get_point_count() > 0)?;
    let (start, span) = (curve.get_min_domain(), curve.get_domain_range());
    Some(DistanceCurve::bake(|share| curve.sample(start + span * share)))
}
