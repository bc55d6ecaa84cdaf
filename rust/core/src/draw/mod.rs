//! How markers are drawn.

pub mod art;
pub(crate) mod layout;
pub(crate) mod paint;
pub(crate) mod stack;
