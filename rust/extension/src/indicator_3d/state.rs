//! What an Indicator3D holds.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::prelude::*;

use super::outline::Outline;
use crate::binding::{Connection, Diagnostics, Watch, drop_later};
use crate::marker::{Link, Properties, Record};

/// The state is kept outside the node, so that a setter need not bind that, which costs a system call.
#[derive(Clone, Default)]
pub struct SharedState(Arc<Mutex<NodeState>>);

impl SharedState {
    /// As with a bind, no script may run until it is released.
    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, NodeState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct NodeState {
    /// What each of its markers starts with. A game may then change one marker through its handle.
    pub properties: Properties,
    pub layers: u32,
    /// One on each layer that shows it.
    pub markers: Vec<Shown>,
    /// Whether its style's lifetime has ended, on any layer. It then gets no marker until it is shown again.
    pub has_expired: bool,
    /// The age that its markers had reached on layers that have been freed.
    pub past_age: f64,
    /// The world that it was last in.
    pub world: Option<InstanceId>,
    pub on_visibility: Option<Connection>,
    pub style_watch: Watch,
    /// Only in the editor.
    pub outline: Option<Box<Outline>>,
    /// For its setters. None until there is a fault to remember.
    pub diagnostics: Option<Box<Diagnostics>>,
}

pub struct Shown {
    pub link: Link,
    pub record: Record,
    pub handle: InstanceId,
}

impl Default for NodeState {
    fn default() -> Self {
        Self {
            properties: Properties::default(),
            layers: 1,
            markers: Vec::new(),
            has_expired: false,
            past_age: 0.0,
            world: None,
            on_visibility: None,
            style_watch: Watch::default(),
            outline: None,
            diagnostics: None,
        }
    }
}

impl NodeState {
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.markers.iter().map(|shown| shown.link)
    }

    /// Drops the markers that have been removed, and notes how far they got.
    pub fn forget_removed(&mut self) {
        for Shown { record, .. } in self.markers.extract_if(.., |shown| !shown.link.is_alive()) {
            self.has_expired |= record.lock().has_expired;
            self.past_age = self.past_age.max(record.lock().last_age);
            drop_later(record);
        }
    }

    /// A marker on a new layer goes on from here, so that a new HUD plays nothing again.
    pub fn age(&self) -> f64 {
        self.links().filter_map(Link::age).fold(self.past_age, f64::max)
    }

    pub fn withdraw_markers(&mut self) {
        (self.has_expired, self.past_age) = (false, 0.0);
        self.links().for_each(Link::withdraw);
        // A record may be all that keeps a resource alive.
        drop_later(std::mem::take(&mut self.markers));
    }
}

impl Drop for NodeState {
    fn drop(&mut self) {
        self.links().for_each(Link::withdraw);
    }
}
