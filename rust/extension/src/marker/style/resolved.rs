//! A layer's copy of one IndicatorStyle.

use glam::Vec2;
use godot::builtin::Side;
use godot::classes::{Curve, StyleBox};
use godot::prelude::*;
use sightline_core::geometry::Rect;
use sightline_core::marker::{BakedCurve, Style};

use super::class::IndicatorStyle;
use super::state::StyleState;
use crate::binding::{Range, Watch, drop_later, next_revision};

pub struct ResolvedStyle {
    /// None: the default values.
    source: Option<Gd<IndicatorStyle>>,
    watch: Watch,
    pub copy: StyleState,
    /// Of the copy. 0 until it is first made.
    pub revision: u64,
}

impl ResolvedStyle {
    pub fn new(source: Option<Gd<IndicatorStyle>>) -> Self {
        Self { source, watch: Watch::default(), copy: StyleState::default(), revision: 0 }
    }

    /// Returns the resource's plain values if it, or anything in it, has changed.
    pub fn refresh(&mut self) -> Option<Style> {
        if !self.watch.take_stale() {
            return None;
        }
        // First, or a change that another thread makes in between would be missed.
        self.watch.on_change(&self.source);
        let copy = self.source.as_ref().map(|source| source.bind().state.clone()).unwrap_or_default();
        for curve in [&copy.scale_curve, &copy.alpha_curve, &copy.age_scale_curve, &copy.age_alpha_curve] {
            self.watch.on_change(curve);
        }
        self.watch.on_change(&copy.background);
        self.watch.on_change(&copy.icon);
        self.watch.on_change(&copy.arrow_texture);
        let mut style = Style {
            scale_curve: bake(&copy.scale_curve),
            alpha_curve: bake(&copy.alpha_curve),
            age_scale_curve: bake(&copy.age_scale_curve),
            age_alpha_curve: bake(&copy.age_alpha_curve),
            background: copy.background.as_ref().map(margins),
            has_widget: copy.widget_scene.is_some(),
            ..copy.plain.clone()
        };
        style.reconcile_distances();
        drop_later(std::mem::replace(&mut self.copy, copy));
        self.revision = next_revision();
        Some(style)
    }
}

/// A curve with no points has just been made, and must not make every marker vanish.
fn bake(curve: &Option<Gd<Curve>>) -> Option<BakedCurve> {
    let curve = curve.as_ref().filter(|curve| curve.get_point_count() > 0)?;
    let (start, span) = (curve.get_min_domain(), curve.get_domain_range());
    Some(BakedCurve::bake(|share| curve.sample(start + span * share)))
}

fn margins(background: &Gd<StyleBox>) -> Rect {
    let margin = |side| {
        Some(background.get_margin(side)).filter(|margin| (0.0..Range::LARGEST as f32).contains(margin))
    };
    let [left, top, right, bottom] =
        [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM].map(|side| margin(side).unwrap_or(0.0));
    Rect { min: -Vec2::new(left, top), max: Vec2::new(right, bottom) }
}
