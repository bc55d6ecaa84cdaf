use godot::builtin::VariantOperator;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::distance_format::DistanceFormat;

use crate::binding::Diagnostics;
use crate::marker::DEFAULT_DISTANCE_FORMAT;

const MOST_KEPT: usize = 2048;

/// Distances as a style's `distance_format` has them.
pub struct Distances {
    asked_for: GString,
    pattern: Variant,
    pub format: DistanceFormat,
    /// By step.
    texts: FxHashMap<i64, GString>,
    diagnostics: Diagnostics,
}

impl Default for Distances {
    fn default() -> Self {
        let asked_for = GString::from(DEFAULT_DISTANCE_FORMAT);
        Self {
            pattern: asked_for.to_variant(),
            asked_for,
            format: DistanceFormat::WHOLE,
            texts: FxHashMap::default(),
            diagnostics: Diagnostics::new("IndicatorStyle"),
        }
    }
}

impl Distances {
    pub fn refresh(&mut self, asked_for: GString) {
        const PROPERTY: &str = "distance_format";
        if asked_for == self.asked_for {
            return;
        }
        let pattern = asked_for.to_variant();
        match DistanceFormat::parse(&asked_for.to_string()).filter(|_| apply(&pattern, 1.0).is_some()) {
            Some(format) => {
                self.diagnostics.mended(PROPERTY);
                (self.pattern, self.format) = (pattern, format);
            }
            None => {
                let cause = format!(
                    "\"{asked_for}\" does not format one number, so \"{DEFAULT_DISTANCE_FORMAT}\" is used."
                );
                self.diagnostics.error(PROPERTY, cause);
                (self.pattern, self.format) = (DEFAULT_DISTANCE_FORMAT.to_variant(), DistanceFormat::WHOLE);
            }
        }
        self.asked_for = asked_for;
        self.texts.clear();
    }

    pub fn text(&mut self, step: i64) -> &GString {
        if self.texts.len() >= MOST_KEPT {
            self.texts.clear();
        }
        self.texts
            .entry(step)
            .or_insert_with(|| apply(&self.pattern, self.format.value_of(step)).unwrap_or_default())
    }
}

fn apply(pattern: &Variant, distance: f64) -> Option<GString> {
    pattern.evaluate(&distance.to_variant(), VariantOperator::MODULO)?.try_to().ok()
}
