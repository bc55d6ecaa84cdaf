//! Tells a node that is being moved in the tree from one that has left it. The engine does not:
//! `reparent()` is a removal and an addition. A node has left once a frame ends with it still out.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;

use super::{Connection, NodeRef, is_in_editor};

type Act = Box<dyn FnOnce()>;

#[derive(Default)]
struct Moves {
    _connections: Vec<Connection>,
    frame: u64,
    has_quit: bool,
    /// The nodes that were taken out of the tree in that frame.
    removed: HashSet<InstanceId>,
    departures: Departures,
    /// Each with the frame whose end it waits for, in order.
    waiting: Vec<(u64, Act)>,
}

/// For each of many buckets of nodes, and then for all, the frame after that in which one last left the tree.
#[derive(Clone)]
pub struct Departures(Rc<[Cell<u64>; Self::BUCKETS + 1]>);

impl Default for Departures {
    fn default() -> Self {
        Self(Rc::new([const { Cell::new(0) }; Self::BUCKETS + 1]))
    }
}

impl Departures {
    const BUCKETS: usize = 1024;

    /// Whether a node that was in the tree at some time in `frame` surely still is.
    #[inline]
    pub fn has_stayed(&self, node: InstanceId, frame: u64) -> bool {
        self.0[Self::bucket(node)].get() <= frame
    }

    pub fn have_all_stayed(&self, frame: u64) -> bool {
        self.0[Self::BUCKETS].get() <= frame
    }

    #[inline]
    fn bucket(node: InstanceId) -> usize {
        node.to_i64() as usize % Self::BUCKETS
    }
}

thread_local! {
    // Dropped by `stop_watching`, since the main thread ends after the engine.
    static MOVES: ManuallyDrop<RefCell<Option<Moves>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

fn with_moves<R>(act: impl FnOnce(&mut Moves) -> R) -> Option<R> {
    MOVES.with(|moves| {
        let mut moves = moves.borrow_mut();
        let moves = moves.as_mut()?;
        let frame = Engine::singleton().get_process_frames();
        if std::mem::replace(&mut moves.frame, frame) != frame && !moves.removed.is_empty() {
            moves.removed = HashSet::new();
        }
        Some(act(moves))
    })
}

/// Starts to watch the tree that `node` is in. The editor has no need of it.
pub fn watch(node: &Node) {
    if is_in_editor() || MOVES.with(|moves| moves.borrow().is_some()) {
        return;
    }
    let tree = node.get_tree();
    let note_removal = |arguments: &[&Variant]| {
        if let Some(node) = arguments.first().and_then(|node| node.object_id()) {
            with_moves(|moves| {
                moves.removed.insert(node);
                for bucket in [Departures::bucket(node), Departures::BUCKETS] {
                    moves.departures.0[bucket].set(moves.frame + 1);
                }
            });
        }
    };
    // No signal marks the end of a frame that is not drawn, so the start of the next stands for it.
    let mut _connections = vec![
        Connection::new(&tree, "node_removed", note_removal),
        Connection::new(&tree, "physics_frame", |_| end_past_frames()),
        Connection::new(&tree, "process_frame", |_| end_past_frames()),
    ];
    let note_quit = |_: &[&Variant]| _ = with_moves(|moves| moves.has_quit = true);
    _connections.extend(tree.get_root().map(|root| Connection::new(&root, "tree_exiting", note_quit)));
    MOVES.with(|moves| moves.replace(Some(Moves { _connections, ..Moves::default() })));
}

pub fn stop_watching() {
    drop(MOVES.with(|moves| moves.take()));
}

/// Whether the whole tree is being taken down.
pub fn has_quit() -> bool {
    with_moves(|moves| moves.has_quit) == Some(true)
}

/// Whether a node is out of the tree, but may yet be back in time.
pub fn is_moving<T: Inherits<Node>>(node: &NodeRef<T>) -> bool {
    node.get().is_some_and(|node| {
        !node.upcast_ref::<Node>().is_inside_tree()
            && with_moves(|moves| moves.removed.contains(&node.instance_id())) == Some(true)
    })
}

/// Runs `act` once this frame is over. In the editor, at once.
pub fn after_frame(act: impl FnOnce() + 'static) {
    if is_in_editor() {
        return act();
    }
    with_moves(|moves| moves.waiting.push((moves.frame, Box::new(act))));
}

/// For what would stall a frame if it were all dropped at once.
pub fn drop_over_frames<T: 'static>(items: Vec<T>) {
    const FRAMES: usize = 12;
    fn drop_some<T: 'static>(mut items: Vec<T>, count: usize) {
        if !items.is_empty() && !has_quit() {
            after_frame(move || {
                items.truncate(items.len().saturating_sub(count));
                drop_some(items, count);
            });
        }
    }
    let count = items.len().div_ceil(FRAMES);
    drop_some(items, count);
}

fn end_past_frames() {
    let due = with_moves(|moves| {
        let past = moves.waiting.partition_point(|&(frame, _)| frame < moves.frame);
        moves.waiting.drain(..past).collect::<Vec<_>>()
    });
    due.into_iter().flatten().for_each(|(_, act)| act());
}

/// With the present frame. None where the tree is not watched.
pub fn departures() -> Option<(Departures, u64)> {
    with_moves(|moves| (moves.departures.clone(), moves.frame))
}
