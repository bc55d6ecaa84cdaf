use godot::builtin::VariantOperator;
use godot::prelude::*;

use crate::binding::Diagnostics;
use crate::marker::style::lifecycle::DEFAULT_DISTANCE_FORMAT;

/// A style's `distance_format`, checked.
pub struct DistanceFormat {
    asked_for: GString,
    format: Variant,
    is_whole: bool,
    diagnostics: Diagnostics,
}

impl Default for DistanceFormat {
    fn default() -> Self {
        let asked_for = GString::from(DEFAULT_DISTANCE_FORMAT);
        Self {
            format: asked_for.to_variant(),
            asked_for,
            is_whole: true,
            diagnostics: Diagnostics::new("IndicatorStyle"),
        }
    }
}

impl DistanceFormat {
    pub fn refresh(&mut self, asked_for: GString) {
        const PROPERTY: &str = "distance_format";
        if asked_for == self.asked_for {
            return;
        }
        let text = asked_for.to_string();
        let specifier =
            text.replace("%%", "").split_once('%').map(|(_, rest)| rest.to_owned()).unwrap_or_default();
        let options: String = specifier.chars().take_while(|letter| !letter.is_alphabetic()).collect();
        // The engine would pad to any width that it is given.
        let is_modest =
            options.split(|letter: char| !letter.is_ascii_digit()).all(|digits| digits.len() <= 2);
        // `%c` takes a number too, and makes any character of it.
        if is_modest
            && !specifier[options.len()..].starts_with('c')
            && text.matches('%').count() <= text.matches("%%").count() * 2 + 1
            && apply(&asked_for.to_variant(), 1.0).is_some()
        {
            self.diagnostics.mended(PROPERTY);
            (self.format, self.is_whole) =
                (asked_for.to_variant(), specifier[options.len()..].starts_with('d'));
        } else {
            let cause =
                format!("\"{text}\" does not format one number, so \"{DEFAULT_DISTANCE_FORMAT}\" is used.");
            self.diagnostics.error(PROPERTY, cause);
            (self.format, self.is_whole) = (DEFAULT_DISTANCE_FORMAT.to_variant(), true);
        }
        self.asked_for = asked_for;
    }

    /// The distance as it will read, so that text is made only when this changes. `%d` alone would
    /// show 9.99 m as 9.
    pub fn rounded(&self, distance: f32) -> f64 {
        let steps = if self.is_whole { 1.0 } else { 1000.0 };
        (f64::from(distance) * steps).round() / steps
    }

    pub fn text(&self, rounded: f64) -> GString {
        apply(&self.format, rounded).unwrap_or_default()
    }
}

fn apply(format: &Variant, distance: f64) -> Option<GString> {
    format.evaluate(&distance.to_variant(), VariantOperator::MODULO)?.try_to().ok()
}
