//! The focus and its lock, and the changes that are yet to be told.

use std::collections::VecDeque;

#[derive(Clone, Debug, PartialEq)]
pub enum Change<N> {
    Focus {
        current: N,
        previous: N,
    },
    /// What is locked now.
    Lock(N),
}

/// `N` names a node, and its default names none.
#[derive(Default)]
pub struct Selection<N> {
    focused: N,
    /// While the focus is locked: how long it has been out of sight or reach.
    lost_for: Option<f32>,
    pub changes: VecDeque<Change<N>>,
}

impl<N: Clone + Default + PartialEq> Selection<N> {
    pub fn focused(&self) -> &N {
        &self.focused
    }

    pub fn is_locked(&self) -> bool {
        self.lost_for.is_some()
    }

    /// There is no lock on nothing.
    pub fn focus_on(&mut self, node: N, is_locked: bool) {
        let (is_locked, has_moved) = (is_locked && node != N::default(), node != self.focused);
        if has_moved {
            let previous = std::mem::replace(&mut self.focused, node.clone());
            self.changes.push_back(Change::Focus { current: node.clone(), previous });
        }
        if is_locked != self.is_locked() || (is_locked && has_moved) {
            self.lost_for = is_locked.then_some(0.0);
            self.changes.push_back(Change::Lock(if is_locked { node } else { N::default() }));
        }
    }

    /// Whether a lock outlasts a step of `delta`, in which its target `is_held` within sight and reach or is not.
    pub fn keeps_lock(&mut self, is_held: bool, delta: f32, grace_time: f32) -> bool {
        self.lost_for = self.lost_for.map(|lost_for| if is_held { 0.0 } else { lost_for + delta });
        self.lost_for.is_some_and(|lost_for| is_held || lost_for < grace_time)
    }
}
