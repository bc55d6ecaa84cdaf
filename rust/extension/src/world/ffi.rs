//! The few engine methods that are called for every marker and candidate in every frame.
//!
//! godot-rust looks an object up, and takes a global lock for its class name, on each call. That is
//! more than half the cost of reading a target. These look it up once, and then call the engine
//! directly. None of the getters can run a script, so the object cannot be freed in between.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::sync::LazyLock;

use glam::{Affine3A, Vec2, Vec3A};
use godot::classes::{Control, RenderingServer, Skeleton3D};
use godot::prelude::*;
use godot::sys;

use crate::binding::{ToEngine, ToGlam};

/// An engine method, typed by the layouts in which the engine passes its values: an integer is an
/// `i64`, and a RID a `u64`.
struct Method<Signature> {
    /// An address that is valid, on any thread, for as long as the engine runs.
    address: usize,
    signature: PhantomData<Signature>,
}

impl<Signature> Method<Signature> {
    /// `hash` is the signature's, from the API of Godot 4.4. Later engines keep it working.
    fn find(class: &str, method: &str, hash: i64) -> Self {
        let (class, name) = (StringName::from(class), StringName::from(method));
        // SAFETY: both names outlive the call, which only looks them up.
        let bind = unsafe {
            sys::interface_fn!(classdb_get_method_bind)(class.string_sys(), name.string_sys(), hash)
        };
        // Every build of the engine that has 3D has these.
        assert!(!bind.is_null(), "the engine has no {class}.{name}");
        Self { address: bind as usize, signature: PhantomData }
    }
}

impl<R: Default> Method<fn() -> R> {
    /// # Safety
    /// `object` is alive, and of the method's class.
    #[inline]
    unsafe fn get(&self, object: sys::GDExtensionObjectPtr) -> R {
        let mut result = R::default();
        let (method, returned) = (self.address as sys::GDExtensionMethodBindPtr, (&raw mut result).cast());
        // SAFETY: by the caller's promise, and since the hash pins the signature.
        unsafe { sys::interface_fn!(object_method_bind_ptrcall)(method, object, std::ptr::null(), returned) };
        result
    }
}

impl Method<fn(&StringName) -> bool> {
    /// # Safety
    /// `object` is alive, and of the method's class.
    #[inline]
    unsafe fn ask(&self, object: sys::GDExtensionObjectPtr, name: &StringName) -> bool {
        let (method, mut answer) = (self.address as sys::GDExtensionMethodBindPtr, false);
        let (arguments, returned) = ([name.string_sys().cast()], (&raw mut answer).cast());
        // SAFETY: by the caller's promise, and since the hash pins the signature.
        unsafe {
            sys::interface_fn!(object_method_bind_ptrcall)(method, object, arguments.as_ptr(), returned)
        };
        answer
    }
}

impl Method<fn(i64) -> Transform3D> {
    /// # Safety
    /// `object` is alive, and of the method's class.
    #[inline]
    unsafe fn get_at(&self, object: sys::GDExtensionObjectPtr, index: i64) -> Transform3D {
        let (method, mut pose) = (self.address as sys::GDExtensionMethodBindPtr, Transform3D::IDENTITY);
        let (arguments, returned) = ([(&raw const index).cast()], (&raw mut pose).cast());
        // SAFETY: by the caller's promise, and since the hash pins the signature.
        unsafe {
            sys::interface_fn!(object_method_bind_ptrcall)(method, object, arguments.as_ptr(), returned)
        };
        pose
    }
}

impl<A, B> Method<fn(A, B)> {
    /// # Safety
    /// `object` is alive, and of the method's class.
    #[inline]
    unsafe fn set(&self, object: sys::GDExtensionObjectPtr, first: A, second: B) {
        let method = self.address as sys::GDExtensionMethodBindPtr;
        let arguments = [(&raw const first).cast(), (&raw const second).cast()];
        // SAFETY: by the caller's promise, and since the hash pins the signature.
        unsafe {
            sys::interface_fn!(object_method_bind_ptrcall)(
                method,
                object,
                arguments.as_ptr(),
                std::ptr::null_mut(),
            );
        }
    }
}

struct Methods {
    has_connections: Method<fn(&StringName) -> bool>,
    is_inside_tree: Method<fn() -> bool>,
    is_visible_in_tree: Method<fn() -> bool>,
    global_position: Method<fn() -> Vector3>,
    global_transform: Method<fn() -> Transform3D>,
    bone_pose: Method<fn(i64) -> Transform3D>,
    size: Method<fn() -> Vector2>,
    set_position: Method<fn(Vector2, bool)>,
    set_draw_index: Method<fn(u64, i64)>,
    set_visible: Method<fn(u64, bool)>,
    set_transform: Method<fn(u64, Transform2D)>,
}

static METHODS: LazyLock<Methods> = LazyLock::new(|| Methods {
    has_connections: Method::find("Object", "has_connections", 2_619_796_661),
    is_inside_tree: Method::find("Node", "is_inside_tree", 36_873_697),
    is_visible_in_tree: Method::find("Node3D", "is_visible_in_tree", 36_873_697),
    global_position: Method::find("Node3D", "get_global_position", 3_360_562_783),
    global_transform: Method::find("Node3D", "get_global_transform", 3_229_777_777),
    bone_pose: Method::find("Skeleton3D", "get_bone_global_pose", 1_965_739_696),
    size: Method::find("Control", "get_size", 3_341_600_327),
    set_position: Method::find("Control", "set_position", 2_436_320_129),
    set_draw_index: Method::find("RenderingServer", "canvas_item_set_draw_index", 3_411_492_887),
    set_visible: Method::find("RenderingServer", "canvas_item_set_visible", 1_265_174_801),
    set_transform: Method::find("RenderingServer", "canvas_item_set_transform", 1_246_044_741),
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
    find(node.instance_id_unchecked())
}

#[inline]
fn find(id: InstanceId) -> Option<sys::GDExtensionObjectPtr> {
    // SAFETY: any id may be looked up.
    let object = unsafe { sys::interface_fn!(object_get_instance_from_id)(id.to_i64().cast_unsigned()) };
    (!object.is_null()).then_some(object)
}

/// How many nodes [`presences`] takes.
pub const BATCH: usize = 32;

/// Asks each question of every node before the next. Reading a node is mostly waiting for memory,
/// and in a short loop the processor waits for several at once.
///
/// Each node comes with whether it is known to be in the tree. If that is wrong, the engine logs an error.
#[inline]
pub fn presences<'a>(nodes: impl Iterator<Item = Option<(&'a Gd<Node3D>, bool)>>) -> [Presence; BATCH] {
    let (methods, mut presences, mut shown) = (&*METHODS, [Presence::Freed; BATCH], [None; BATCH]);
    let mut is_in_tree = [false; BATCH];
    for (number, (node, is_known)) in
        nodes.take(BATCH).enumerate().filter_map(|(number, node)| Some((number, node?)))
    {
        (shown[number], is_in_tree[number]) = (alive(node), is_known);
        if shown[number].is_some() {
            presences[number] = Presence::Hidden;
        }
    }
    for (shown, is_known) in shown.iter_mut().zip(is_in_tree) {
        // SAFETY: it is alive, and a Node3D.
        *shown = shown.filter(|&node| unsafe {
            methods.is_visible_in_tree.get(node) && (is_known || methods.is_inside_tree.get(node))
        });
    }
    for (presence, shown) in presences.iter_mut().zip(shown) {
        if let Some(node) = shown {
            // SAFETY: as above.
            *presence = Presence::At(unsafe { methods.global_position.get(node) });
        }
    }
    presences
}

/// False if it has been freed.
#[inline]
pub fn is_inside_tree(node: &Gd<Node3D>) -> bool {
    // SAFETY: it is alive, and a Node.
    alive(node).is_some_and(|node| unsafe { METHODS.is_inside_tree.get(node) })
}

/// Of a node that is in the tree. None if it has been freed.
#[inline]
pub fn global_position(node: &Gd<Node3D>) -> Option<Vec3A> {
    // SAFETY: it is alive, and a Node3D.
    alive(node).map(|node| unsafe { METHODS.global_position.get(node) }.to_glam())
}

/// Of a node that is in the tree. None if it has been freed.
#[inline]
pub fn global_transform(node: &Gd<Node3D>) -> Option<Affine3A> {
    // SAFETY: it is alive, and a Node3D.
    alive(node).map(|node| unsafe { METHODS.global_transform.get(node) }.to_glam())
}

/// In the skeleton's coordinates. None if that has been freed. A skeleton that is due an update may run scripts first.
#[inline]
pub fn bone_pose(skeleton: &Gd<Skeleton3D>, bone: i32) -> Option<Affine3A> {
    // SAFETY: it is alive, and a Skeleton3D.
    alive(skeleton).map(|skeleton| unsafe { METHODS.bone_pose.get_at(skeleton, bone.into()) }.to_glam())
}

/// None if it has been freed.
#[inline]
pub fn size(control: &Gd<Control>) -> Option<Vec2> {
    // SAFETY: it is alive, and a Control.
    alive(control).map(|control| unsafe { METHODS.size.get(control) }.to_glam())
}

/// It may run a script. None if it had been freed.
#[inline]
pub fn set_position(control: &Gd<Control>, position: Vec2) -> Option<()> {
    // SAFETY: it is alive, and a Control.
    alive(control).map(|control| unsafe { METHODS.set_position.set(control, position.to_engine(), false) })
}

#[inline]
pub fn set_draw_index(server: &Gd<RenderingServer>, item: Rid, index: i32) {
    // SAFETY: the server outlives every node, and checks the RID.
    unsafe { METHODS.set_draw_index.set(server.obj_sys(), item.to_u64(), index.into()) }
}

#[inline]
pub fn set_transform(server: &Gd<RenderingServer>, item: Rid, transform: Transform2D) {
    // SAFETY: as above.
    unsafe { METHODS.set_transform.set(server.obj_sys(), item.to_u64(), transform) }
}

#[inline]
pub fn set_visible(server: &Gd<RenderingServer>, item: Rid, is_visible: bool) {
    // SAFETY: as above.
    unsafe { METHODS.set_visible.set(server.obj_sys(), item.to_u64(), is_visible) }
}

#[inline]
pub fn has_connections(object: InstanceId, signal: &StringName) -> bool {
    // SAFETY: it is alive.
    find(object).is_some_and(|object| unsafe { METHODS.has_connections.ask(object, signal) })
}
