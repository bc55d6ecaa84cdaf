//! The Controls that show markers.

mod dial;
mod layer;

#[cfg(feature = "editor")]
pub use dial::lay_out_new;
#[cfg(feature = "editor")]
pub use layer::{EDITED_LAYERS, fill_parent};
pub use layer::{IndicatorLayer, LAYERS, first_layer_on, on_new_audience};
