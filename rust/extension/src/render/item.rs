//! Canvas items, and the tree of them that sets the draw order.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::RenderingServer;
use godot::prelude::*;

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

/// Items that wait to be freed together.
pub type Scrap = Rc<RefCell<Vec<Item>>>;

/// An item that goes to the scrap when dropped.
pub struct Scrapped {
    pub rid: Rid,
    scrap: Scrap,
}

impl Scrapped {
    pub fn new(item: Item, scrap: &Scrap) -> Self {
        Self { rid: std::mem::ManuallyDrop::new(item).0, scrap: scrap.clone() }
    }
}

impl Drop for Scrapped {
    fn drop(&mut self) {
        self.scrap.borrow_mut().push(Item(self.rid));
    }
}

/// What is drawn within one priority, from the bottom up.
#[derive(Clone, Copy)]
pub enum Part {
    Frames,
    Arrows,
    Icons,
    Bars,
    Text,
    Widgets,
}

impl Part {
    /// Within a part, groups stack in the order of their slots.
    pub fn draw_index(self, group: usize) -> i32 {
        (self as i32) << 24 | group as i32
    }
}

/// The parent of everything of one priority.
pub struct Tier {
    pub text: RefCell<Item>,
    pub widgets: Item,
    pub root: Item,
}

impl Tier {
    pub fn new(parent: Rid, priority: i32) -> Self {
        let root = Item::under(parent, priority);
        Self {
            text: Item::under(root.0, Part::Text.draw_index(0)).into(),
            widgets: Item::under(root.0, Part::Widgets.draw_index(0)),
            root,
        }
    }

    /// Frees the parent of its text, which orphans all of that at once, and makes another.
    pub fn renew_text(&self) {
        self.text.replace(Item::under(self.root.0, Part::Text.draw_index(0)));
    }
}
