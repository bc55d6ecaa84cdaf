//! The one place where a marker's properties are kept.
//!
//! Any thread may write to it, and a write does nothing else but note what has changed. The next update
//! works the marker set's columns out from it, as it does from the target. The handle keeps it too, so
//! it can still be read after removal.

use std::cell::{OnceCell, RefCell};
use std::mem::ManuallyDrop;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec3;
use godot::classes::Texture2D;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::marker::{Key, Marker};
use sightline_core::prompt::Prompt;

use super::style::IndicatorStyle;
use crate::binding::{Data, Diagnostics, NodeRef};

/// What a game says of one marker.
#[derive(Clone)]
pub struct Properties {
    pub plain: Marker,
    pub target: NodeRef<Node3D>,
    /// What box modes measure, where that is not the target.
    pub bounds_target: NodeRef<Node3D>,
    pub world_position: Vec3,
    pub style: Option<Gd<IndicatorStyle>>,
    pub icon: Option<Gd<Texture2D>>,
    pub text: GString,
    /// How a focus tip's text is drawn, for as long as nothing else is written to that.
    pub prompt: Option<Arc<Prompt>>,
    /// Whether the layer may translate `text`. A focus tip's is put together from translated parts.
    pub auto_translate: bool,
    pub visible: bool,
    pub data: OnceCell<Data>,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            plain: Marker::default(),
            target: NodeRef::default(),
            bounds_target: NodeRef::default(),
            world_position: Vec3::ZERO,
            style: None,
            icon: None,
            text: GString::new(),
            prompt: None,
            auto_translate: true,
            visible: true,
            data: OnceCell::new(),
        }
    }
}

bitflags::bitflags! {
    /// What must be worked out again. The plain values always are.
    #[derive(Clone, Copy)]
    pub struct Changes: u8 {
        const PLAIN = 1;
        const PLACE = 2;
        const TARGET = 4;
        const GROUP = 8;
        const TEXT = 16;
        const LIFETIME = 32;
        /// It is to start its life again.
        const AGE = 64;
        const DATA = 128;
    }
}

/// The way to a marker. It leads nowhere on any thread but the main one.
#[derive(Clone, Copy)]
pub struct Link {
    pub layer: InstanceId,
    pub key: Key,
}

pub struct Values {
    pub properties: Properties,
    /// As it was last written. It counts down in the marker set.
    pub lifetime: f64,
    /// Whether it was its style's lifetime that removed it.
    pub has_expired: bool,
    /// How old it was when its layer was freed.
    pub last_age: f64,
    pub link: Link,
    pub changes: Changes,
    /// Whether another thread has changed it, and `changed` is yet to be emitted.
    pub owes_signal: bool,
    /// None until there is a fault to remember.
    pub diagnostics: Option<Box<Diagnostics>>,
}

/// The markers that have changes, each once.
static CHANGED: Mutex<Vec<Link>> = Mutex::new(Vec::new());

thread_local! {
    /// By handle, for the markers that are on a layer. Only the main thread's is filled. Binding a handle
    /// to get at its record would cost a system call.
    static RECORDS: ManuallyDrop<RefCell<FxHashMap<InstanceId, Record>>> = ManuallyDrop::default();
}

impl Values {
    pub fn note(&mut self, changes: Changes) {
        if self.changes.is_empty() {
            CHANGED.lock().unwrap_or_else(PoisonError::into_inner).push(self.link);
        }
        self.changes |= changes;
    }
}

/// The markers that have changes.
pub fn take_changed() -> Vec<Link> {
    let mut changed = CHANGED.lock().unwrap_or_else(PoisonError::into_inner);
    let as_long = Vec::with_capacity(changed.len());
    std::mem::replace(&mut changed, as_long)
}

#[derive(Clone)]
pub struct Record(Arc<Mutex<Values>>);

impl Record {
    #[expect(clippy::arc_with_non_send_sync, reason = "the engine calls a handle on any thread")]
    pub fn new(properties: Properties, link: Link) -> Self {
        let changes = Changes::empty();
        Self(Arc::new(Mutex::new(Values {
            properties,
            lifetime: 0.0,
            has_expired: false,
            last_age: 0.0,
            link,
            changes,
            owes_signal: false,
            diagnostics: None,
        })))
    }

    /// As with a bind, no script may run until it is released.
    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, Values> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn of_handle(handle: InstanceId) -> Option<Self> {
        Self::with_handle(handle, |record| record.cloned())
    }

    /// `act` must neither add nor remove a marker.
    #[inline]
    pub fn with_handle<R>(handle: InstanceId, act: impl FnOnce(Option<&Self>) -> R) -> R {
        RECORDS.with(|records| act(records.borrow().get(&handle)))
    }
}

/// A layer's hold on a handle and its record.
pub struct Owner {
    pub handle: Gd<RefCounted>,
    pub record: Record,
}

impl Owner {
    pub fn new(handle: Gd<RefCounted>, record: Record) -> Self {
        RECORDS.with(|records| records.borrow_mut().insert(handle.instance_id_unchecked(), record.clone()));
        Self { handle, record }
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        RECORDS.with(|records| records.borrow_mut().remove(&self.handle.instance_id_unchecked()));
    }
}
