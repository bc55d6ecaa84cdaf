//! Sightline's Godot classes.

use godot::prelude::*;

struct Sightline;

#[allow(unsafe_code)]
#[gdextension(entry_symbol = sightline_init)]
unsafe impl ExtensionLibrary for Sightline {}
