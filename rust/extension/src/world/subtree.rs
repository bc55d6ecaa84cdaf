//! Keeps something for each node under a root, and pays only for the nodes that change.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::classes::{Engine, Viewport};
use godot::prelude::*;

use crate::binding::{Connection, Watch, any_thread_callable};

/// More changes than this are not kept, since nobody may be asking. The subtree is then walked anew.
const MOST_CHANGES: usize = 4096;

/// The nodes that have signalled, on any thread.
#[derive(Default)]
struct Changes {
    are_any: AtomicBool,
    nodes: Mutex<HashSet<InstanceId>>,
}

impl Changes {
    fn nodes(&self) -> MutexGuard<'_, HashSet<InstanceId>> {
        self.nodes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, node: InstanceId) {
        let mut nodes = self.nodes();
        if nodes.len() < MOST_CHANGES {
            nodes.insert(node);
        }
        self.are_any.store(true, Ordering::Relaxed);
    }
}

/// The signals of one node that have it looked at again.
pub struct Signals {
    note: Callable,
    connections: Vec<Connection>,
}

impl Signals {
    pub fn on<T: Inherits<Object>>(&mut self, node: &Gd<T>, signal: &str) {
        self.connections.extend(Connection::unless_made(node, signal, &self.note));
    }
}

struct Known {
    /// None for the root.
    parent: Option<InstanceId>,
    depth: usize,
    children: i32,
    item: Option<usize>,
    signals: Signals,
}

#[derive(Default)]
struct Index {
    nodes: HashMap<InstanceId, Known>,
    /// The node of each item.
    owners: Vec<InstanceId>,
    /// A node is still in the tree while it says that it is leaving, so those that signalled in this frame are
    /// looked for again.
    doubtful: HashSet<InstanceId>,
    frame: u64,
}

/// Items of a root and its descendants, while those are in the tree. A viewport is another world, and is left out.
pub struct Subtree<T> {
    /// The root, and how many generations below it count.
    subject: Option<(InstanceId, usize)>,
    root_watch: Watch,
    changes: Arc<Changes>,
    items: Vec<T>,
    index: Box<Index>,
}

impl<T> Default for Subtree<T> {
    fn default() -> Self {
        Self {
            subject: None,
            root_watch: Watch::default(),
            changes: Arc::default(),
            items: Vec::new(),
            index: Box::default(),
        }
    }
}

impl<T> Subtree<T> {
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// Whether [`Self::refresh`] would have nothing to do, for the same generations.
    #[inline]
    pub fn is_current(&self, root: InstanceId) -> bool {
        self.subject.is_some_and(|subject| subject.0 == root)
            && !self.root_watch.is_stale()
            && !self.changes.are_any.load(Ordering::Relaxed)
    }

    /// Calls `read`, which may run scripts, for each node that is new or has signalled. Returns whether the
    /// items may have changed.
    #[inline]
    pub fn refresh(
        &mut self,
        root: InstanceId,
        generations: usize,
        mut read: impl FnMut(&Gd<Node>, &mut Signals) -> Option<T>,
    ) -> bool {
        if self.subject.replace((root, generations)) != Some((root, generations)) {
            self.root_watch.invalidate();
        }
        let is_stale = self.root_watch.take_stale();
        (is_stale || self.changes.are_any.load(Ordering::Relaxed))
            && self.catch_up(root, generations, is_stale, &mut read)
    }

    #[cold]
    fn catch_up(
        &mut self,
        root: InstanceId,
        generations: usize,
        is_stale: bool,
        read: &mut dyn FnMut(&Gd<Node>, &mut Signals) -> Option<T>,
    ) -> bool {
        self.changes.are_any.store(false, Ordering::Relaxed);
        let mut changed: Vec<_> = self.changes.nodes().drain().collect();
        let mut has_changed = is_stale || changed.len() == MOST_CHANGES;
        // Old items live until the new ones are made, so that what they share is not read again.
        let mut old;
        if has_changed {
            (old, *self.index) = (std::mem::take(&mut self.items), Index::default());
            let Ok(node) = Gd::<Node>::try_from_instance_id(root) else { return true };
            // Much that changes outside the tree raises no signal.
            self.root_watch.on(&node, "tree_entered");
            self.root_watch.on(&node, "tree_exiting");
            self.enrol(&node, None, 0);
            changed = vec![root];
        } else {
            old = self.forget_the_gone(&changed);
        }
        while let Some(id) = changed.pop() {
            let node = Gd::<Node>::try_from_instance_id(id).ok().filter(|node| node.is_inside_tree());
            let (Some(node), true) = (node, self.index.nodes.contains_key(&id)) else { continue };
            old.extend(self.take_item(id));
            if self.index.nodes[&id].depth < generations {
                self.enrol_children(&node, &mut changed);
            }
            let Index { nodes, owners, .. } = &mut *self.index;
            if let Some(known) = nodes.get_mut(&id)
                && let Some(item) = read(&node, &mut known.signals)
            {
                (known.item, has_changed) = (Some(self.items.len()), true);
                self.items.push(item);
                owners.push(id);
            }
        }
        has_changed || !old.is_empty()
    }

    fn enrol(&mut self, node: &Gd<Node>, parent: Option<InstanceId>, depth: usize) {
        let (id, changes) = (node.instance_id(), self.changes.clone());
        let note = any_thread_callable(move |_| changes.note(id));
        let mut signals = Signals { note, connections: Vec::new() };
        signals.on(node, "child_order_changed");
        signals.on(node, "tree_exiting");
        self.index.nodes.insert(id, Known { parent, depth, children: 0, item: None, signals });
    }

    /// New children are usually the last, so the search starts there and ends once the count is right.
    fn enrol_children(&mut self, node: &Gd<Node>, unread: &mut Vec<InstanceId>) {
        let id = node.instance_id();
        let Known { parent, depth, mut children, .. } = self.index.nodes[&id];
        let count = if parent.is_some() && node.is_dynamic_class_of::<Viewport>() {
            0
        } else {
            node.get_child_count()
        };
        for child in (0..count).rev().filter_map(|index| node.get_child(index)) {
            if children >= count {
                break;
            } else if self.index.nodes.contains_key(&child.instance_id()) {
                continue;
            } else if child.is_inside_tree() {
                self.enrol(&child, Some(id), depth + 1);
                unread.push(child.instance_id());
                children += 1;
            } else {
                // A handler is asking in the middle of a scene's entering or leaving.
                self.changes.note(id);
            }
        }
        self.index.nodes.entry(id).and_modify(|known| known.children = children);
    }

    fn forget_the_gone(&mut self, changed: &[InstanceId]) -> Vec<T> {
        let mut asked: Vec<_> = self.index.doubtful.iter().chain(changed).copied().collect();
        // Parents first, since a node also leaves by being carried off.
        asked.sort_by_cached_key(|id| self.index.nodes.get(id).map(|known| known.depth));
        let gone = asked.into_iter().filter_map(|id| self.forget_if_gone(id)).collect();

        let Index { nodes, doubtful, frame, .. } = &mut *self.index;
        let now = Engine::singleton().get_process_frames();
        if std::mem::replace(frame, now) != now {
            doubtful.clear();
        }
        doubtful.extend(changed);
        doubtful.retain(|id| nodes.contains_key(id));
        self.changes.are_any.fetch_or(!doubtful.is_empty(), Ordering::Relaxed);
        gone
    }

    fn forget_if_gone(&mut self, id: InstanceId) -> Option<T> {
        let parent = self.index.nodes.get(&id)?.parent?;
        let node = Gd::<Node>::try_from_instance_id(id).ok().filter(|node| node.is_inside_tree());
        let has_stayed =
            node.and_then(|node| node.get_parent()).is_some_and(|now| now.instance_id() == parent);
        if has_stayed && self.index.nodes.contains_key(&parent) {
            return None;
        }
        let item = self.take_item(id);
        self.index.nodes.remove(&id);
        self.index.nodes.entry(parent).and_modify(|known| known.children -= 1);
        item
    }

    fn take_item(&mut self, id: InstanceId) -> Option<T> {
        let Index { nodes, owners, .. } = &mut *self.index;
        let slot = nodes.get_mut(&id)?.item.take()?;
        owners.swap_remove(slot);
        if let Some(moved) = owners.get(slot).and_then(|moved| nodes.get_mut(moved)) {
            moved.item = Some(slot);
        }
        Some(self.items.swap_remove(slot))
    }
}
