//! Which thread may do what, and the way from any other to the main one.
//!
//! An object's own state may be used from any thread, one at a time. Everything beyond it (the tree,
//! physics, a layer's markers, signals) belongs to the main thread.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use godot::global::push_error;
use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use super::run_postponed;

type Job = Box<dyn FnOnce() + Send>;

static POSTED: Mutex<Vec<Job>> = Mutex::new(Vec::new());
/// Spares the main thread the lock.
static HAS_POSTED: AtomicBool = AtomicBool::new(false);
/// Each refused member, and the object that it was reported for.
static REFUSED: Mutex<Vec<(String, InstanceId)>> = Mutex::new(Vec::new());

#[inline]
pub fn is_main_thread() -> bool {
    thread_local! {
        static IS_MAIN: Cell<Option<bool>> = const { Cell::new(None) };
    }
    IS_MAIN.with(|known| {
        let is_main = known.get().unwrap_or_else(godot::init::is_main_thread);
        known.set(Some(is_main));
        is_main
    })
}

pub fn any_thread_callable(act: impl FnMut(&[&Variant]) + Send + Sync + 'static) -> Callable {
    #[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
    return Callable::from_fn("sightline", act);
    #[cfg(any(not(target_family = "wasm"), target_feature = "atomics"))]
    return Callable::from_sync_fn("sightline", act);
}

/// Has the main thread run `job`, before any of Sightline's nodes next updates.
pub fn post(job: impl FnOnce() + Send + 'static) {
    POSTED.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(job));
    if !HAS_POSTED.swap(true, Ordering::AcqRel) {
        any_thread_callable(|_| run_posted()).call_deferred(&[]);
    }
}

/// Runs `job` now if this is the main thread, and otherwise posts it.
pub fn on_main_thread(job: impl FnOnce() + Send + 'static) {
    if is_main_thread() { job() } else { post(job) }
}

/// It runs scripts. A loading thread has deferred calls of its own, so the thread is checked.
#[inline]
pub fn run_posted() {
    if HAS_POSTED.load(Ordering::Acquire) && is_main_thread() {
        HAS_POSTED.store(false, Ordering::Release);
        let jobs = std::mem::take(&mut *POSTED.lock().unwrap_or_else(PoisonError::into_inner));
        jobs.into_iter().for_each(|job| job());
        run_postponed();
    }
}

/// Reads an object's own state from any thread.
///
/// godot-rust panics if a thread that has shared a bind with another then asks for an exclusive
/// one. So only the main thread ever shares.
#[inline]
pub fn read<T, R>(this: &Gd<T>, act: impl FnOnce(&T) -> R) -> R
where
    T: GodotClass + Bounds<Declarer = bounds::DeclUser>,
{
    if is_main_thread() { act(&this.bind()) } else { act(&this.clone().bind_mut()) }
}

/// Changes an object's own state from any thread.
#[inline]
pub fn change<T, R>(this: &mut Gd<T>, act: impl FnOnce(&mut T) -> R) -> R
where
    T: GodotClass + Bounds<Declarer = bounds::DeclUser>,
{
    let result = act(&mut this.bind_mut());
    run_postponed();
    result
}

/// A script's call of a method that needs the main thread. It must outlive every bind and borrow.
pub struct Call(());

impl Call {
    /// None, and an error, on any other thread.
    #[inline]
    pub fn begin<T: GodotClass>(this: &Gd<T>, method: &str) -> Option<Self> {
        if !is_main_thread() {
            refuse::<T>(method, this.instance_id_unchecked());
            return None;
        }
        Some(Self(()))
    }
}

impl Drop for Call {
    #[inline]
    fn drop(&mut self) {
        run_postponed();
    }
}

/// Hundreds of objects may make one mistake in every frame, so it is told once for as long as the
/// `owner` that it was first told for exists.
#[cold]
pub fn refuse<T: GodotClass>(member: &str, owner: InstanceId) {
    let subject = format!("{}.{member}", T::class_id());
    let mut refused = REFUSED.lock().unwrap_or_else(PoisonError::into_inner);
    refused.retain(|(_, owner)| owner.lookup_validity());
    if refused.iter().all(|(known, _)| *known != subject) {
        refused.push((subject.clone(), owner));
        drop(refused);
        let cause = "it was called from another thread, and works only on the main one. Use call_deferred().";
        push_error(vslice![format!("{subject}: {cause}")]);
    }
}
