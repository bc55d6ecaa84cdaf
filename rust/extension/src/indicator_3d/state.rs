//! What an Indicator3D holds.

use godot::prelude::*;

use super::outline::Outline;
use crate::binding::{Connection, Watch};
use crate::marker::{Link, Properties, Record};

pub struct NodeState {
    /// What each of its markers starts with. A game may then change one marker through its handle.
    pub properties: Properties,
    pub layers: u32,
    /// One on each layer that shows it, or did until its style's lifetime ended.
    pub markers: Vec<(Link, Record)>,
    /// The world that it was last in.
    pub world: Option<InstanceId>,
    pub on_visibility: Option<Connection>,
    pub style_watch: Watch,
    /// Only in the editor.
    pub outline: Option<Box<Outline>>,
}

impl Default for NodeState {
    fn default() -> Self {
        Self {
            properties: Properties::default(),
            layers: 1,
            markers: Vec::new(),
            world: None,
            on_visibility: None,
            style_watch: Watch::default(),
            outline: None,
        }
    }
}

impl NodeState {
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.markers.iter().map(|&(link, _)| link)
    }

    pub fn withdraw_markers(&mut self) {
        self.links().for_each(Link::withdraw);
        // A record may be all that keeps a resource alive.
        crate::binding::drop_later(std::mem::take(&mut self.markers));
    }
}

impl Drop for NodeState {
    fn drop(&mut self) {
        self.links().for_each(Link::withdraw);
    }
}
