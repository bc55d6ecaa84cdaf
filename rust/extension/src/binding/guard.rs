//! Checks the arguments of every method and setter before godot-rust converts them.
//!
//! godot-rust puts a value that it cannot convert into its error, and printing a typed Dictionary panics twice
//! over, which ends the process. It has no hook for that, so the engine's function for registering a method is
//! replaced, and each method is registered behind a check. No class has to remember to ask for it.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::panic::AssertUnwindSafe;

use godot::global::Error;
use godot::prelude::*;
use godot::private::{CallContext, handle_fallible_ptrcall};
use godot::sys;

use super::argument::{Parameter, refuse_value};
use super::engine_functions::engine_function;

pub(super) const REGISTER_METHOD: &CStr = c"classdb_register_extension_class_method";

type Register = sys::GDExtensionInterfaceClassdbRegisterExtensionClassMethod;

struct Method {
    class: String,
    name: String,
    parameters: Vec<Parameter>,
    /// How many of those have no default.
    required: usize,
    /// What a refused call returns is this type's empty value. An `Error` must not read as OK.
    result: sys::GDExtensionVariantType,
    returns_error: bool,
    /// godot-rust's own, which takes no user data.
    call: sys::GDExtensionClassMethodCall,
}

pub(super) unsafe extern "C" fn register(
    library: sys::GDExtensionClassLibraryPtr,
    class: sys::GDExtensionConstStringNamePtr,
    info: *const sys::GDExtensionClassMethodInfo,
) {
    // SAFETY: these are the arguments of the engine's function of that name, which copies what it keeps.
    unsafe {
        let Some(engine_register) = engine_function::<Register>(REGISTER_METHOD) else { return };
        // The engine may call a method for as long as the library is loaded.
        let method = Box::leak(Box::new(describe(class, &*info)));
        let info = sys::GDExtensionClassMethodInfo {
            method_userdata: (&raw mut *method).cast(),
            call_func: Some(call),
            ..info.read()
        };
        engine_register(library, class, &info);
    }
}

/// # Safety
/// Both are as the engine takes them for registering a method.
unsafe fn describe(
    class: sys::GDExtensionConstStringNamePtr,
    info: &sys::GDExtensionClassMethodInfo,
) -> Method {
    // SAFETY: each name is a live StringName, and there are as many arguments as the count says.
    unsafe {
        let text = |name: sys::GDExtensionConstStringNamePtr| (*name.cast::<StringName>()).to_string();
        let parameters = (0..info.argument_count as usize).map(|index| {
            let argument = &*info.arguments_info.add(index);
            let kind = VariantType::from_sys(argument.type_);
            Parameter { name: text(argument.name), kind, class: text(argument.class_name) }
        });
        let result = info.return_value_info.as_ref();
        Method {
            class: text(class),
            name: text(info.name),
            parameters: parameters.collect(),
            required: (info.argument_count - info.default_argument_count) as usize,
            result: result.map_or(sys::GDEXTENSION_VARIANT_TYPE_NIL, |result| result.type_),
            returns_error: result.is_some_and(|result| text(result.class_name) == "Error"),
            call: info.call_func,
        }
    }
}

unsafe extern "C" fn call(
    method: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: `method` is what `register` leaked. The engine passes `count` live Variants, a null one for the
    // result, and an error to fill in.
    unsafe {
        let (method, given) = (&*method.cast::<Method>(), count as usize);
        if let Some(wrong_count) = method.wrong_count(given) {
            return error.write(wrong_count);
        }
        let mut is_accepted = false;
        let check = || {
            let values = (0..given).map(|index| &*(*arguments.add(index)).cast::<Variant>());
            is_accepted = method.accepts(values);
            if !is_accepted {
                method.write_refusal(result);
            }
            Ok(())
        };
        let check = AssertUnwindSafe(check);
        handle_fallible_ptrcall(&CallContext::func(&method.class, &method.name), check);
        if let Some(call) = method.call.filter(|_| is_accepted) {
            call(std::ptr::null_mut(), instance, arguments, count, result, error);
        }
    }
}

impl Method {
    /// The engine words this error itself.
    #[inline]
    fn wrong_count(&self, given: usize) -> Option<sys::GDExtensionCallError> {
        let expected = given.clamp(self.required, self.parameters.len());
        let error = match given < expected {
            true => sys::GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS,
            false => sys::GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
        };
        (given != expected).then_some(sys::GDExtensionCallError {
            error,
            argument: 0,
            expected: expected as i32,
        })
    }

    /// Logs one error if it does not.
    #[inline]
    fn accepts<'a>(&self, values: impl Iterator<Item = &'a Variant>) -> bool {
        for (parameter, value) in self.parameters.iter().zip(values) {
            // SAFETY: it takes any two types.
            let converts = |from: VariantType| unsafe {
                sys::interface_fn!(variant_can_convert_strict)(from.sys(), parameter.kind.sys()) != 0
            };
            if let Some(fault) = parameter.fault(value, converts) {
                match self.name.strip_prefix("set_").filter(|_| self.parameters.len() == 1) {
                    Some(property) => refuse_value(&self.class, property, &fault),
                    None => refuse_value(&self.class, &self.name, &format!("`{}`: {fault}", parameter.name)),
                }
                return false;
            }
        }
        true
    }

    /// # Safety
    /// `result` is a null Variant.
    unsafe fn write_refusal(&self, result: sys::GDExtensionVariantPtr) {
        let mut error = sys::default_call_error();
        // SAFETY: a null Variant needs no dropping, and every type can be made from no arguments.
        unsafe {
            if self.returns_error {
                result.cast::<Variant>().write(Error::ERR_INVALID_PARAMETER.to_variant());
            } else {
                sys::interface_fn!(variant_construct)(
                    self.result,
                    result.cast(),
                    std::ptr::null(),
                    0,
                    &mut error,
                );
            }
        }
    }
}
