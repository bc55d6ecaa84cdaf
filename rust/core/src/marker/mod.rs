//! What a marker is.

pub(crate) mod set;
pub(crate) mod state;
pub(crate) mod style;
