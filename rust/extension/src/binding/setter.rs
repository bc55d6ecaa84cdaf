//! Registers setters as `#[func(gd_self)]` would, but hands them the object without taking a reference to it.
//!
//! Taking one costs three times what the engine's own setters do, and a HUD writes hundreds of properties in a frame.

#![allow(unsafe_code)]

use std::ffi::c_void;
use std::marker::PhantomData;

use godot::meta::conv::InParamTuple;
use godot::obj::WithBaseField;
use godot::prelude::*;
use godot::private::{
    CallContext, Signature, Storage, as_storage, handle_fallible_ptrcall, handle_fallible_varcall,
};
use godot::register::info::MethodFlags;
use godot::register::private::method::ClassMethodInfo;
use godot::sys;

/// The object whose setter is called. godot-rust also checks, at compile time only, that it could be `&mut self`.
pub trait Receiver<T: GodotClass> {
    fn id(&self) -> InstanceId;
    fn to_gd(&self) -> Gd<T>;
}

impl<T: GodotClass> Receiver<T> for Gd<T> {
    fn id(&self) -> InstanceId {
        self.instance_id_unchecked()
    }

    fn to_gd(&self) -> Gd<T> {
        self.clone()
    }
}

impl<T: WithBaseField> Receiver<T> for &mut T {
    fn id(&self) -> InstanceId {
        self.base().instance_id()
    }

    fn to_gd(&self) -> Gd<T> {
        WithBaseField::to_gd(&**self)
    }
}

/// It does not keep the object alive, so it must not be used once a script has run.
pub struct Called<T: GodotClass>(sys::GDExtensionClassInstancePtr, PhantomData<T>);

impl<T: Inherits<<T as GodotClass>::Base>> Receiver<T> for Called<T> {
    #[inline]
    fn id(&self) -> InstanceId {
        // SAFETY: the engine is calling a method of this object, and no script has run since.
        let id =
            unsafe { sys::interface_fn!(object_get_instance_id)(as_storage::<T>(self.0).base().obj_sys()) };
        InstanceId::from_i64(id.cast_signed())
    }

    fn to_gd(&self) -> Gd<T> {
        // SAFETY: as above.
        unsafe { as_storage::<T>(self.0).get_gd() }
    }
}

pub trait Setter {
    type Class: GodotClass;
    type Value;
    const CLASS: &str;
    const NAME: &str;

    fn set(this: Called<Self::Class>, value: Self::Value);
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
    S::set(Called(instance, PhantomData), value);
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
