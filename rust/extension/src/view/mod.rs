//! The Controls that show markers.

mod layer;

#[cfg(feature = "editor")]
pub use layer::fill_parent;
pub use layer::{IndicatorLayer, LAYERS, first_layer_on, on_new_audience};
