//! The few engine getters that are called for every marker and candidate in every frame.
//!
//! godot-rust looks an object up, and takes a global lock for its class name, on each call. That is
//! more than half the cost of reading a target. These look it up once, and then call the engine
//! directly. None of the getters can run a script, so the object cannot be freed in between.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::sync::LazyLock;

use glam::{Affine3A, Vec2, Vec3A};
use godot::classes::Control;
use godot::prelude::*;
use godot::sys;

use crate::support::ToGlam;

/// An engine method with no arguments that returns `R`, which has the engine's own layout.
struct Getter<R> {
    /// An address that is valid, on any thread, for as long as the engine runs.
    method: usize,
    returns: PhantomData<fn() -> R>,
}

impl<R: Default> Getter<R> {
    /// `hash` is the signature's, from the API of Godot 4.4. Later engines keep it working.
    fn find(class: &str, method: &str, hash: i64) -> Self {
        let (class, name) = (StringName::from(class), StringName::from(method));
        // SAFETY: both names outlive the call, which only looks them up.
        let bind = unsafe {
            sys::interface_fn!(classdb_get_method_bind)(class.string_sys(), name.string_sys(), hash)
        };
        // The bindings have found this same method on loading, or the library would not be running.
        assert!(!bind.is_null(), "the engine has no {class}.{name}");
        Self { method: bind as usize, returns: PhantomData }
    }

    /// # Safety
    /// `object` is alive, and of the method's class.
    #[inline]
    unsafe fn call(&self, object: sys::GDExtensionObjectPtr) -> R {
        let mut result = R::default();
        let (method, returned) = (self.method as sys::GDExtensionMethodBindPtr, (&raw mut result).cast());
        // SAFETY: by the caller's promise, and since the hash pins the signature.
        unsafe { sys::interface_fn!(object_method_bind_ptrcall)(method, object, std::ptr::null(), returned) };
        result
    }
}

struct Getters {
    is_inside_tree: Getter<bool>,
    is_visible_in_tree: Getter<bool>,
    global_position: Getter<Vector3>,
    global_transform: Getter<Transform3D>,
    size: Getter<Vector2>,
}

static GETTERS: LazyLock<Getters> = LazyLock::new(|| Getters {
    is_inside_tree: Getter::find("Node", "is_inside_tree", 36_873_697),
    is_visible_in_tree: Getter::find("Node3D", "is_visible_in_tree", 36_873_697),
    global_position: Getter::find("Node3D", "get_global_position", 3_360_562_783),
    global_transform: Getter::find("Node3D", "get_global_transform", 3_229_777_777),
    size: Getter::find("Control", "get_size", 3_341_600_327),
});

#[derive(Clone, Copy)]
pub enum Presence {
    Freed,
    /// Invisible, or out of the tree.
    Hidden,
    At(Vector3),
}

#[inline]
fn alive<T: GodotClass>(node: &Gd<T>) -> Option<sys::GDExtensionObjectPtr> {
    node.is_instance_valid().then(|| node.obj_sys())
}

/// How many nodes [`presences`] takes.
pub const BATCH: usize = 32;

/// Asks each question of every node before the next. Reading a node is mostly waiting for memory,
/// and in a short loop the processor waits for several at once.
#[inline]
pub fn presences<'a>(nodes: impl Iterator<Item = Option<&'a Gd<Node3D>>>) -> [Presence; BATCH] {
    let (getters, mut presences, mut shown) = (&*GETTERS, [Presence::Freed; BATCH], [None; BATCH]);
    for ((presence, shown), node) in presences.iter_mut().zip(&mut shown).zip(nodes) {
        *shown = node.and_then(alive);
        if shown.is_some() {
            *presence = Presence::Hidden;
        }
    }
    for getter in [&getters.is_visible_in_tree, &getters.is_inside_tree] {
        for shown in &mut shown {
            // SAFETY: it is alive, and a Node3D.
            *shown = shown.filter(|&node| unsafe { getter.call(node) });
        }
    }
    for (presence, shown) in presences.iter_mut().zip(shown) {
        if let Some(node) = shown {
            // SAFETY: as above.
            *presence = Presence::At(unsafe { getters.global_position.call(node) });
        }
    }
    presences
}

/// Of a node that is in the tree. None if it has been freed.
#[inline]
pub fn global_position(node: &Gd<Node3D>) -> Option<Vec3A> {
    // SAFETY: it is alive, and a Node3D.
    alive(node).map(|node| unsafe { GETTERS.global_position.call(node) }.to_glam())
}

/// Of a node that is in the tree. None if it has been freed.
#[inline]
pub fn global_transform(node: &Gd<Node3D>) -> Option<Affine3A> {
    // SAFETY: it is alive, and a Node3D.
    alive(node).map(|node| unsafe { GETTERS.global_transform.call(node) }.to_glam())
}

/// None if it has been freed.
#[inline]
pub fn size(control: &Gd<Control>) -> Option<Vec2> {
    // SAFETY: it is alive, and a Control.
    alive(control).map(|control| unsafe { GETTERS.size.call(control) }.to_glam())
}
