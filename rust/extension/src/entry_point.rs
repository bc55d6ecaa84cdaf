//! What the engine calls on loading the library.

#![allow(unsafe_code)]

use godot::prelude::*;
use godot::sys;

struct Sightline;

/// What `#[gdextension]` would write, but with [`hooked`](crate::binding::hooked) in between.
#[unsafe(no_mangle)]
unsafe extern "C" fn sightline_init(
    lookup: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    crate::binding::note_core_loaded(false);
    // SAFETY: only the engine calls this, with its own three arguments.
    unsafe {
        godot::init::__gdext_load_library::<Sightline>(
            crate::binding::hooked(lookup),
            library,
            initialization,
        )
    }
}

#[cfg(target_os = "linux")]
sys::register_hot_reload_workaround!();

unsafe impl ExtensionLibrary for Sightline {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Core {
            crate::binding::note_core_loaded(true);
        }
        #[cfg(all(feature = "editor", debug_assertions))]
        if stage == InitStage::Scene {
            crate::editor::help::write_if_asked();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::binding::moves::stop_watching();
            crate::materials::dissolve::shut_down();
            crate::focus::forget_censuses();
            crate::world::forget_extents();
            crate::world::Roster::forget();
            crate::marker::forget_signal_names();
        }
    }
}
