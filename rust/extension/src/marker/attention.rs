//! Tells a layer's markers what its pickers have focused or locked.

use godot::prelude::*;
use sightline_core::marker::Attention;

use super::entry::Entry;
use super::store::Store;
use crate::binding::NodeRef;

impl Store {
    /// With None, the picker has nothing on this layer any more.
    pub fn attend(&mut self, picker: InstanceId, focus: Option<(NodeRef<Node3D>, Attention)>) {
        let before = match focus.clone() {
            Some(focus) => self.focuses.insert(picker, focus),
            None => self.focuses.remove(&picker),
        };
        self.is_attention_stale |= before != focus;
    }

    /// For the start of an update.
    pub fn follow_attention(&mut self) {
        let count = self.focuses.len();
        self.focuses.retain(|picker, _| picker.lookup_validity());
        if std::mem::take(&mut self.is_attention_stale) || self.focuses.len() != count {
            let has_reveals = self.layer.markers.styles().iter().any(|style| style.reveal_time > 0.0);
            let counts = |attention| has_reveals || attention == Attention::Locked;
            let focuses = self.focuses.values().filter(|focus| counts(focus.1));
            let focuses =
                Vec::from_iter(focuses.filter_map(|(node, attention)| Some((node.get()?, *attention))));
            let entries = &self.layer.payloads;
            self.layer.markers.set_attention(|index| {
                let own = focuses
                    .iter()
                    .filter(|focus| entries[index].as_ref().is_some_and(|entry| entry.marks(focus.0)));
                own.map(|focus| focus.1).max().unwrap_or(Attention::None)
            });
        }
        self.layer.markers.reveal();
    }
}

impl Entry {
    fn marks(&self, node: &Gd<Node3D>) -> bool {
        let measured = self.extras.as_ref().and_then(|extras| extras.bounds_target.id());
        [self.target.id(), measured].contains(&Some(node.instance_id_unchecked()))
            || self.target.get().is_some_and(|target| node.is_ancestor_of(target))
    }
}
