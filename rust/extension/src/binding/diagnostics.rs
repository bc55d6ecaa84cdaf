use std::fmt::Display;

use godot::global::{push_error, push_warning};
use godot::prelude::*;
use sightline_core::text;

use super::argument::type_of;
use super::{Value, postpone};

/// No step is longer than this many seconds, which keeps every product of it finite.
pub const LONGEST_STEP: f64 = 1e6;

/// Reports each fault of one object once, until it is mended.
pub struct Diagnostics {
    class: &'static str,
    /// A subject and, for a wrong argument, its type.
    standing: Vec<(&'static str, String)>,
}

impl Diagnostics {
    pub fn new(class: &'static str) -> Self {
        Self { class, standing: Vec::new() }
    }

    /// `subject` is the property or method at fault.
    pub fn error(&mut self, subject: &'static str, cause: impl Display) {
        if self.is_new(subject, "") {
            self.error_each_time(subject, cause);
        }
    }

    pub fn warning(&mut self, subject: &'static str, cause: impl Display) {
        if self.is_new(subject, "") {
            self.warning_each_time(subject, cause);
        }
    }

    /// Passes on what a method has made of its arguments. Each cause is a mistake of its own.
    pub fn checked<T>(&mut self, method: &'static str, arguments: Result<T, String>) -> Option<T> {
        match &arguments {
            Ok(_) => self.mended(method),
            Err(cause) if self.is_new(method, cause) => {
                self.error_each_time(method, format_args!("{cause}, so nothing was changed."))
            }
            Err(_) => {}
        }
        arguments.ok()
    }

    /// Each wrong type is a mistake of its own.
    pub fn wrong_argument(&mut self, method: &'static str, wanted: impl Display, given: &Variant) {
        let kind = type_of(given);
        if self.is_new(method, &kind) {
            self.error_each_time(
                method,
                format_args!("the argument must be a {wanted}, but its type is {kind}."),
            );
        }
    }

    /// For faults that are not the same twice, such as those of a file.
    pub fn error_each_time(&self, subject: &str, cause: impl Display) {
        self.log(push_error, subject, cause);
    }

    pub fn warning_each_time(&self, subject: &str, cause: impl Display) {
        self.log(push_warning, subject, cause);
    }

    pub fn has_faults(&self) -> bool {
        !self.standing.is_empty()
    }

    #[inline]
    pub fn mended(&mut self, subject: &str) {
        self.standing.retain(|(standing, _)| *standing != subject);
    }

    /// Checks a property's new value or a method's argument.
    pub fn accepts(&mut self, subject: &'static str, value: &impl Value) -> bool {
        let fault = value.fault();
        match &fault {
            Some(fault) => self.error(subject, format_args!("{fault}, so it was ignored.")),
            None => self.mended(subject),
        }
        fault.is_none()
    }

    /// Checks the argument of `advance`. Time does not run backward.
    pub fn time_step(&mut self, delta: f64) -> Option<f32> {
        self.accepts("advance", &delta).then(|| delta.clamp(0.0, LONGEST_STEP) as f32)
    }

    /// A cause may quote a player's text, and the editor's log shapes what it shows.
    fn log(&self, push: fn(&[Variant]), subject: &str, cause: impl Display) {
        let message = text::drawable(format!("{}.{subject}: {cause}", self.class).chars());
        postpone(move || push(&[message.to_variant()]));
    }

    fn is_new(&mut self, subject: &'static str, kind: &str) -> bool {
        let is_new = !self.standing.iter().any(|standing| standing.0 == subject && standing.1 == kind);
        if is_new {
            self.standing.push((subject, kind.into()));
        }
        is_new
    }
}
