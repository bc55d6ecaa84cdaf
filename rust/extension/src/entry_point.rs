//! What the engine calls on loading the library.

#![allow(unsafe_code)]

use godot::prelude::*;

struct Sightline;

#[gdextension(entry_symbol = sightline_init)]
unsafe impl ExtensionLibrary for Sightline {
    #[cfg(all(feature = "editor", debug_assertions))]
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::editor::help::write_if_asked();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::binding::moves::stop_watching();
            crate::marker::forget_signal_names();
        }
    }
}
