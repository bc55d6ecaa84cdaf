//! Lets the library load on an engine that lacks some classes or methods, because it was trimmed or is newer.
//!
//! godot-rust looks up every method of every class on loading, and aborts if one is missing. It is given a stand-in for
//! each of those. A call to a stand-in logs one error, and leaves its result at the default.
//!
//! A class of Sightline's whose base class is missing is left out in silence. The engine names it if a scene has one.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Engine;
use godot::prelude::*;
use godot::sys;

use super::engine_functions::engine_function;

pub(super) const FIND_METHOD: &CStr = c"classdb_get_method_bind";
pub(super) const CALL_METHOD: &CStr = c"object_method_bind_ptrcall";
pub(super) const REGISTER_CLASS: &CStr = c"classdb_register_extension_class4";
pub(super) const UNREGISTER_CLASS: &CStr = c"classdb_unregister_extension_class";
/// On the web with no threads, godot-rust looks a method up only when that is first called.
pub(super) const IS_NEEDED: bool = cfg!(any(not(target_family = "wasm"), target_feature = "atomics"));
/// The engine's own methods are at even addresses.
const STAND_IN_TAG: usize = 1;

static IS_CORE_LOADED: AtomicBool = AtomicBool::new(false);
static WAS_CLASS_LEFT_OUT: AtomicBool = AtomicBool::new(false);
static ENGINE_FIND: OnceLock<Option<sys::GDExtensionInterfaceClassdbGetMethodBind>> = OnceLock::new();
static ENGINE_CALL: OnceLock<Option<sys::GDExtensionInterfaceObjectMethodBindPtrcall>> = OnceLock::new();

struct StandIn {
    name: String,
    was_called: AtomicBool,
}

/// Only while it is can the Engine singleton be used. Statics may outlast a reload of the library.
pub fn note_core_loaded(is_loaded: bool) {
    IS_CORE_LOADED.store(is_loaded, Ordering::Relaxed);
}

pub(super) unsafe extern "C" fn find_method(
    class: sys::GDExtensionConstStringNamePtr,
    method: sys::GDExtensionConstStringNamePtr,
    hash: sys::GDExtensionInt,
) -> sys::GDExtensionMethodBindPtr {
    // SAFETY: these are the arguments of the engine's function of that name, and each name is a live StringName.
    unsafe {
        let find = ENGINE_FIND.get_or_init(|| engine_function(FIND_METHOD)).filter(|_| has_class(class));
        let found = find.map(|find| quietly(|| find(class, method, hash))).filter(|found| !found.is_null());
        found.unwrap_or_else(|| {
            let name = format!("{}.{}", *class.cast::<StringName>(), *method.cast::<StringName>());
            let stand_in: *const StandIn =
                Box::leak(Box::new(StandIn { name, was_called: AtomicBool::new(false) }));
            stand_in.map_addr(|address| address | STAND_IN_TAG).cast()
        })
    }
}

pub(super) unsafe extern "C" fn call_method(
    method: sys::GDExtensionMethodBindPtr,
    object: sys::GDExtensionObjectPtr,
    arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: these are the arguments of the engine's function of that name, and `find_method` gave the method.
    unsafe {
        if method.addr() & STAND_IN_TAG != 0 {
            refuse(method.cast());
        } else if let Some(call) = ENGINE_CALL.get_or_init(|| engine_function(CALL_METHOD)) {
            call(method, object, arguments, result);
        }
    }
}

pub(super) unsafe extern "C" fn register_class(
    library: sys::GDExtensionClassLibraryPtr,
    class: sys::GDExtensionConstStringNamePtr,
    base: sys::GDExtensionConstStringNamePtr,
    info: *const sys::GDExtensionClassCreationInfo4,
) {
    // SAFETY: these are the arguments of the engine's function of that name.
    unsafe {
        if !has_class(base) {
            WAS_CLASS_LEFT_OUT.store(true, Ordering::Relaxed);
        } else if let Some(register) =
            engine_function::<sys::GDExtensionInterfaceClassdbRegisterExtensionClass4>(REGISTER_CLASS)
        {
            register(library, class, base, info);
        }
    }
}

pub(super) unsafe extern "C" fn unregister_class(
    library: sys::GDExtensionClassLibraryPtr,
    class: sys::GDExtensionConstStringNamePtr,
) {
    // SAFETY: these are the arguments of the engine's function of that name.
    unsafe {
        if has_class(class)
            && let Some(unregister) =
                engine_function::<sys::GDExtensionInterfaceClassdbUnregisterExtensionClass>(UNREGISTER_CLASS)
        {
            unregister(library, class);
        }
    }
}

/// Whether this is godot-rust's complaint about the class that has just been left out.
pub(super) fn excuses(error: &str) -> bool {
    error.starts_with("Failed to register class") && WAS_CLASS_LEFT_OUT.swap(false, Ordering::Relaxed)
}

/// # Safety
/// `class` is a live StringName.
unsafe fn has_class(class: sys::GDExtensionConstStringNamePtr) -> bool {
    // SAFETY: by the caller's promise.
    unsafe { !sys::interface_fn!(classdb_get_class_tag)(class).is_null() }
}

/// # Safety
/// `tagged` is a stand-in that [`find_method`] made.
#[cold]
unsafe fn refuse(tagged: *const c_void) {
    // SAFETY: by the caller's promise, and since it is never freed.
    let stand_in = unsafe { &*tagged.map_addr(|address| address & !STAND_IN_TAG).cast::<StandIn>() };
    if !stand_in.was_called.swap(true, Ordering::Relaxed) {
        godot_error!(
            "Sightline: this build of Godot lacks {}(), so what needs that will not work.",
            stand_in.name
        );
    }
}

/// The engine logs an error for each method that it is asked for and lacks.
fn quietly<T>(act: impl FnOnce() -> T) -> T {
    if !IS_CORE_LOADED.load(Ordering::Relaxed) {
        return act();
    }
    let mut engine = Engine::singleton();
    let was_printing = engine.is_printing_error_messages();
    engine.set_print_error_messages(false);
    let result = act();
    engine.set_print_error_messages(was_printing);
    result
}
