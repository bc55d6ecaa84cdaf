//! Gives godot-rust Sightline's functions in place of a few of the engine's, where it has no option of its own.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};

use godot::sys;

use super::engine_functions::{ENGINE_LOOKUP, engine_function};
use super::{guard, trimmed};

const PRINT_ERROR: &CStr = c"print_error";
const PRINT_WARNING: &CStr = c"print_warning";
/// One library serves the editor and the game, so its help is in an export on purpose.
const WARNING_OF_HELP: &str = "RegisterDocsInExport";

/// Returns a lookup of the engine's functions, to hand to godot-rust in place of `engine_lookup`.
///
/// # Safety
/// `engine_lookup` is the one that the engine gave the entry point.
pub unsafe fn hooked(
    engine_lookup: sys::GDExtensionInterfaceGetProcAddress,
) -> sys::GDExtensionInterfaceGetProcAddress {
    ENGINE_LOOKUP.get_or_init(|| engine_lookup).and(Some(look_up))
}

unsafe extern "C" fn look_up(name: *const c_char) -> sys::GDExtensionInterfaceFunctionPtr {
    // SAFETY: the name is a C string, and godot-rust casts the result back to the type that the name stands for.
    unsafe {
        let hook = match CStr::from_ptr(name) {
            name if name == guard::REGISTER_METHOD => guard::register as *const (),
            name if name == trimmed::FIND_METHOD && trimmed::IS_NEEDED => trimmed::find_method as *const (),
            name if name == trimmed::CALL_METHOD && trimmed::IS_NEEDED => trimmed::call_method as *const (),
            name if name == trimmed::REGISTER_CLASS => trimmed::register_class as *const (),
            name if name == trimmed::UNREGISTER_CLASS => trimmed::unregister_class as *const (),
            name if name == PRINT_ERROR => print::<true> as *const (),
            name if name == PRINT_WARNING => print::<false> as *const (),
            name => return engine_function(name),
        };
        Some(std::mem::transmute::<*const (), unsafe extern "C" fn()>(hook))
    }
}

/// The engine's functions for an error and for a warning have one signature.
unsafe extern "C" fn print<const IS_ERROR: bool>(
    message: *const c_char,
    function: *const c_char,
    file: *const c_char,
    line: i32,
    notifies_editor: sys::GDExtensionBool,
) {
    // SAFETY: these are the arguments of the engine's function of that name.
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy();
        let (name, is_dropped) = if IS_ERROR {
            (PRINT_ERROR, trimmed::excuses(&text))
        } else {
            (PRINT_WARNING, text.contains(WARNING_OF_HELP))
        };
        if !is_dropped && let Some(print) = engine_function::<sys::GDExtensionInterfacePrintWarning>(name) {
            print(message, function, file, line, notifies_editor);
        }
    }
}
