//! What a camera holds and can be asked to do, and its one update.

mod state;
mod step;

pub use state::Rig;
