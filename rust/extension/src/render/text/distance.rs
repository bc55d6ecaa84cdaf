use godot::builtin::VariantOperator;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::distance_format::{DistanceFormat, Reading, Unit};
use sightline_core::marker::Style;

use crate::binding::Diagnostics;
use crate::marker::DEFAULT_DISTANCE_FORMAT;

const MOST_KEPT: usize = 2048;
const PROPERTIES: [&str; 2] = ["distance_format", "long_distance_format"];

struct Pattern {
    text: Variant,
    format: DistanceFormat,
}

impl Pattern {
    fn parse(text: &GString) -> Option<Self> {
        let pattern = Self { text: text.to_variant(), format: DistanceFormat::parse(&text.to_string())? };
        pattern.apply(1).map(|_| pattern)
    }

    fn apply(&self, step: i64) -> Option<GString> {
        self.text.evaluate(&self.format.value_of(step).to_variant(), VariantOperator::MODULO)?.try_to().ok()
    }
}

/// Distances as a style's formats have them.
pub struct Distances {
    /// The usual format and the long one, translated. They are judged when they are first used.
    asked_for: [GString; 2],
    is_judged: bool,
    short: Pattern,
    long: Option<Pattern>,
    texts: FxHashMap<Reading, GString>,
    diagnostics: Diagnostics,
}

impl Default for Distances {
    fn default() -> Self {
        Self {
            asked_for: [DEFAULT_DISTANCE_FORMAT.into(), GString::new()],
            is_judged: true,
            short: default_pattern(),
            long: None,
            texts: FxHashMap::default(),
            diagnostics: Diagnostics::new("IndicatorStyle"),
        }
    }
}

impl Distances {
    pub fn ask_for(&mut self, formats: [GString; 2]) {
        self.is_judged &= formats == self.asked_for;
        self.asked_for = formats;
    }

    #[inline]
    pub fn judge(&mut self) {
        if !std::mem::replace(&mut self.is_judged, true) {
            self.short = self
                .parse(0, &format!("\"{DEFAULT_DISTANCE_FORMAT}\" is used"))
                .unwrap_or_else(default_pattern);
            self.long = if self.asked_for[1].is_empty() { None } else { self.parse(1, "it is not used") };
            self.texts.clear();
        }
    }

    #[inline]
    pub fn read(&mut self, distance: f32, style: &Style) -> Reading {
        self.judge();
        let unit = |pattern: &Pattern, metres| Unit { format: pattern.format, metres };
        let long = self.long.as_ref().map(|long| unit(long, style.long_distance_unit));
        Reading::of(distance, unit(&self.short, style.distance_unit), long)
    }

    pub fn text(&mut self, reading: Reading) -> &GString {
        if self.texts.len() >= MOST_KEPT {
            self.texts.clear();
        }
        let pattern = self.long.as_ref().filter(|_| reading.is_long).unwrap_or(&self.short);
        self.texts.entry(reading).or_insert_with(|| pattern.apply(reading.step).unwrap_or_default())
    }

    #[cold]
    fn parse(&mut self, which: usize, outcome: &str) -> Option<Pattern> {
        let (text, property) = (&self.asked_for[which], PROPERTIES[which]);
        let pattern = Pattern::parse(text);
        match pattern {
            Some(_) => self.diagnostics.mended(property),
            None => self
                .diagnostics
                .error(property, format_args!("\"{text}\" does not format one number, so {outcome}.")),
        }
        pattern
    }
}

fn default_pattern() -> Pattern {
    Pattern { text: DEFAULT_DISTANCE_FORMAT.to_variant(), format: DistanceFormat::WHOLE }
}
