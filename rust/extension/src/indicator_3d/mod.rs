//! Indicator3D.

#[macro_use]
mod class;
mod lifecycle;
mod markers;
mod methods;
mod outline;
mod properties;
mod state;

#[cfg(feature = "editor")]
pub use class::Indicator3D;
