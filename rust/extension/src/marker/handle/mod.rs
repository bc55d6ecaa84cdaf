//! IndicatorHandle.

#[macro_use]
mod class;
mod lifecycle;
mod methods;

pub use class::IndicatorHandle;
