#[macro_use]
pub(crate) mod class;
pub(crate) mod lifecycle;
pub(crate) mod methods;
pub(crate) mod occlusion;
pub(crate) mod size;
pub(crate) mod update;
