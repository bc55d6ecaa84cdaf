//! Canvas items, and the tree of them that sets the draw order.

use std::collections::BTreeMap;

use godot::classes::RenderingServer;
use godot::prelude::*;
use sightline_core::draw::Pass;

/// A canvas item that is drawn with the layer's material, and freed when dropped.
pub struct Item(pub Rid);

impl Item {
    pub fn under(parent: Rid, draw_index: i32) -> Self {
        let mut server = RenderingServer::singleton();
        let rid = server.canvas_item_create();
        server.canvas_item_set_parent(rid, parent);
        server.canvas_item_set_draw_index(rid, draw_index);
        // Markers are placed for the frame that is drawn, and must not be interpolated again.
        server.canvas_item_set_interpolated(rid, false);
        server.canvas_item_set_use_parent_material(rid, true);
        Self(rid)
    }
}

impl Drop for Item {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

/// The parents of everything of one priority.
pub struct Tier {
    pub root: Item,
    pub backgrounds: Item,
    pub text: Item,
    pub widgets: Item,
}

impl Tier {
    /// For a place in the draw order. Within that, groups stack in the order of their slots.
    pub fn draw_index(place: usize, group: usize) -> i32 {
        (place << 24 | group) as i32
    }

    fn parent_of(pass: Pass, root: &Item) -> Item {
        Item::under(root.0, Self::draw_index(pass.place(), 0))
    }
}

pub struct Tiers {
    by_priority: BTreeMap<i32, Tier>,
    root: Item,
    tint: Color,
}

impl Tiers {
    pub fn new(layer: Rid) -> Self {
        // Below the layer's own children, whose indices start at 0.
        Self { by_priority: BTreeMap::new(), root: Item::under(layer, -1), tint: Color::WHITE }
    }

    /// For a Control's `self_modulate`, which reaches no item under it.
    pub fn set_tint(&mut self, tint: Color) {
        if std::mem::replace(&mut self.tint, tint) != tint {
            RenderingServer::singleton().canvas_item_set_modulate(self.root.0, tint);
        }
    }

    #[inline]
    pub fn of(&mut self, priority: i32) -> &Tier {
        self.by_priority.entry(priority).or_insert_with(|| {
            let root = Item::under(self.root.0, priority);
            Tier {
                backgrounds: Tier::parent_of(Pass::Backgrounds, &root),
                text: Tier::parent_of(Pass::Text, &root),
                widgets: Tier::parent_of(Pass::Widgets, &root),
                root,
            }
        })
    }

    pub fn keep_only(&mut self, priorities: impl Iterator<Item = i32>) {
        self.by_priority =
            priorities.filter_map(|priority| self.by_priority.remove_entry(&priority)).collect();
    }

    /// Freeing an item searches its parent's list of children, which is slow for thousands. This orphans
    /// all text at once. What is still shown finds its new parent as it is painted.
    pub fn renew_text(&mut self) {
        for tier in self.by_priority.values_mut() {
            tier.text = Tier::parent_of(Pass::Text, &tier.root);
        }
    }
}
