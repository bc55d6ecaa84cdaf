//! IndicatorLayer, IndicatorHandle, IndicatorStyle and Indicator3D.

pub use crate::indicator_3d::class::Indicator3D;
pub use crate::marker::handle::class::{IndicatorHandle, Properties};
pub use crate::marker::link::Link;
pub use crate::marker::style::class::IndicatorStyle;
pub use crate::view::layer::class::IndicatorLayer;
pub use crate::view::layer::lifecycle::first_layer_on;
