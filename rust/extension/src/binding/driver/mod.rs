//! Gives each node its engine callbacks through a hidden child.
//!
//! A game's script on a node replaces that node's own virtuals, and `on_notification` keeps the
//! node bound while signal handlers run. A child has neither problem.

#[macro_use]
mod node;

mod callbacks;
mod inbox;
mod lifecycle;
mod sentinel;
mod stand_in;

pub use inbox::ShaderInbox;
pub use lifecycle::{InputCallbacks, Lifecycle, Needs};
pub use node::attach_driver;
pub use sentinel::leave_before_freeing;
