//! LockPoint3D.

#[macro_use]
mod class;
mod lifecycle;
mod registry;

pub use class::LockPoint3D;
pub use registry::points_of;
