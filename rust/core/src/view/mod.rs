//! Where markers go.

pub(crate) mod astern;
pub(crate) mod boundary;
pub(crate) mod declutter;
pub(crate) mod fade;
pub(crate) mod occlusion;
pub(crate) mod place;
pub(crate) mod size;
