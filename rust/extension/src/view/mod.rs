//! The Controls that show markers.

mod dial;
mod layer;

#[cfg(feature = "editor")]
pub use dial::lay_out_new;
pub use layer::{Audience, IndicatorLayer, LAYERS, first_layer_on, on_new_audience};
#[cfg(feature = "editor")]
pub use layer::{EDITED_LAYERS, fill_parent};
