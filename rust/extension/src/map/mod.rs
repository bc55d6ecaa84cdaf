//! IndicatorMap3D.

#[macro_use]
mod class;
mod bake;
mod lifecycle;

#[cfg(feature = "editor")]
pub use class::IndicatorMap3D;
pub use lifecycle::map_at;
