//! Registers setters as `#[func(gd_self)]` would, but hands them the object's id in place of a reference to it.
//!
//! Taking a reference costs three times what the engine's own setters do. Only IndicatorHandle and Indicator3D gain, as their
//! properties are kept outside the object, and a HUD writes hundreds of them in a frame.

#![allow(unsafe_code)]

use std::ffi::c_void;

use godot::meta::conv::InParamTuple;

use godot::prelude::*;
use godot::private::{
    CallContext, Signature, Storage, as_storage, handle_fallible_ptrcall, handle_fallible_varcall,
};
use godot::register::info::MethodFlags;
use godot::register::private::method::ClassMethodInfo;
use godot::sys;

pub trait Setter {
    type Class: GodotClass + Inherits<<Self::Class as GodotClass>::Base>;
    type Value;
    const CLASS: &str;
    const NAME: &str;

    fn set(this: InstanceId, value: Self::Value);
}

/// For the registration of its class.
pub fn register_setter<S: Setter>()
where
    (S::Value,): InParamTuple,
{
    // SAFETY: both functions take the arguments of this signature.
    let method = unsafe {
        ClassMethodInfo::from_signature::<S::Class, (S::Value,), ()>(
            S::NAME.into(),
            Some(with_variants::<S>),
            Some(with_pointers::<S>),
            MethodFlags::DEFAULT,
            &["value"],
            Vec::new(),
        )
    };
    method.register_extension_class_method();
}

/// # Safety
/// `instance` is of the setter's class.
unsafe fn set<S: Setter>(instance: sys::GDExtensionClassInstancePtr, (value,): (S::Value,)) {
    // SAFETY: the engine is calling a method of this object, so it is alive.
    let id = unsafe {
        sys::interface_fn!(object_get_instance_id)(as_storage::<S::Class>(instance).base().obj_sys())
    };
    S::set(InstanceId::from_i64(id.cast_signed()), value);
}

unsafe extern "C" fn with_variants<S: Setter>(
    _: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) where
    (S::Value,): InParamTuple,
{
    let context = CallContext::func(S::CLASS, S::NAME);
    // SAFETY: the engine passes an instance of the class, and valid pointers.
    unsafe {
        handle_fallible_varcall(&context, &mut *error, || {
            Signature::in_varcall(instance, &context, arguments, count, &[], result, error, set::<S>)
        });
    }
}

unsafe extern "C" fn with_pointers<S: Setter>(
    _: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) where
    (S::Value,): InParamTuple,
{
    let context = CallContext::func(S::CLASS, S::NAME);
    // SAFETY: as above.
    handle_fallible_ptrcall(&context, || unsafe {
        let set = |instance, value| set::<S>(instance, value);
        Signature::in_ptrcall(instance, &context, arguments, result, set, sys::PtrcallType::Standard)
    });
}
