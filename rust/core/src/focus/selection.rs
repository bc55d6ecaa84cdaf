//! The focus and its lock, and the changes that are yet to be told.

use std::collections::VecDeque;

#[derive(Clone, Debug, PartialEq)]
pub enum Change<N> {
    Focus {
        current: N,
        previous: N,
    },
    /// What is locked now: the point, if there is one.
    Lock(N),
}

/// `N` names a node, and its default names none.
#[derive(Default)]
pub struct Selection<N> {
    focused: N,
    /// While the focus is locked: how long it has been out of sight or reach.
    lost_for: Option<f64>,
    /// The part of the focus that is locked, if any.
    point: N,
    point_hidden_for: f64,
    pub changes: VecDeque<Change<N>>,
}

impl<N: Clone + Default + PartialEq> Selection<N> {
    pub fn focused(&self) -> &N {
        &self.focused
    }

    pub fn point(&self) -> &N {
        &self.point
    }

    pub fn is_locked(&self) -> bool {
        self.lost_for.is_some()
    }

    /// A `lock` is on a point of the node, or with the default on the whole. There is no lock on nothing.
    pub fn focus_on(&mut self, node: N, lock: Option<N>) {
        let (lock, has_moved) = (lock.filter(|_| node != N::default()), node != self.focused);
        let (is_locked, point) = (lock.is_some(), lock.unwrap_or_default());
        if has_moved {
            let previous = std::mem::replace(&mut self.focused, node.clone());
            self.changes.push_back(Change::Focus { current: node.clone(), previous });
        }
        let is_new_lock = is_locked != self.is_locked() || (is_locked && has_moved);
        if is_new_lock {
            self.lost_for = is_locked.then_some(0.0);
        }
        if is_new_lock || point != self.point {
            (self.point, self.point_hidden_for) = (point.clone(), 0.0);
            self.changes.push_back(Change::Lock(if is_locked && point == N::default() {
                node
            } else {
                point
            }));
        }
    }

    /// Whether the lock stays on its point through a step of `delta`, in which that `is_seen` or is not.
    pub fn keeps_point(&mut self, is_seen: bool, delta: f32, grace_time: f32) -> bool {
        self.point_hidden_for = if is_seen { 0.0 } else { self.point_hidden_for + f64::from(delta) };
        is_seen || self.point_hidden_for < grace_time.into()
    }

    /// Whether a lock outlasts a step of `delta`, in which its target `is_held` within sight and reach or is not.
    pub fn keeps_lock(&mut self, is_held: bool, delta: f32, grace_time: f32) -> bool {
        self.lost_for = self.lost_for.map(|lost_for| if is_held { 0.0 } else { lost_for + f64::from(delta) });
        self.lost_for.is_some_and(|lost_for| is_held || lost_for < grace_time.into())
    }
}
