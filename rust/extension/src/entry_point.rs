//! What the engine calls on loading the library.

#![allow(unsafe_code)]

use godot::prelude::*;

struct Sightline;

#[gdextension(entry_symbol = sightline_init)]
unsafe impl ExtensionLibrary for Sightline {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::binding::moves::stop_watching();
            crate::marker::forget_signal_names();
        }
    }
}
