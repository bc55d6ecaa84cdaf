#[macro_use]
pub(crate) mod class;
pub(crate) mod lifecycle;
pub(crate) mod resolved;
