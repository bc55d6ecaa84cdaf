#[macro_use]
pub(crate) mod class;
pub(crate) mod methods;
