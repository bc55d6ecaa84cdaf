//! The engine's own C functions, for the hooks that stand in for them.

#![allow(unsafe_code)]

use std::ffi::CStr;
use std::sync::OnceLock;

use godot::sys;

/// What the engine gave the entry point.
pub(super) static ENGINE_LOOKUP: OnceLock<sys::GDExtensionInterfaceGetProcAddress> = OnceLock::new();

/// # Safety
/// `F` is the type of the function of that name.
pub(super) unsafe fn engine_function<F>(name: &CStr) -> Option<F> {
    // SAFETY: the engine's lookup takes any C string, and the caller vouches for the type.
    unsafe { (*ENGINE_LOOKUP.get()?)?(name.as_ptr()).map(|function| std::mem::transmute_copy(&function)) }
}
