use super::scene::NodeId;

/// Something that a picker has done, for its node to tell the game of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    FocusChanged {
        current: Option<NodeId>,
        previous: Option<NodeId>,
    },
    /// What is locked now: the lock point, if there is one.
    LockChanged(Option<NodeId>),
    /// The rest name an interactable.
    Offered(NodeId),
    Withdrawn(NodeId),
    HoldStarted(NodeId),
    HoldCanceled(NodeId),
    Activated(NodeId),
    Refused(NodeId),
}
