pub(crate) mod entry;
pub(crate) mod handle;
pub(crate) mod interner;
pub(crate) mod link;
pub(crate) mod signals;
pub(crate) mod store;
pub(crate) mod style;
pub(crate) mod targets;
