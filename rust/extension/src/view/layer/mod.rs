//! IndicatorLayer.

#[macro_use]
mod class;
mod audience;
pub mod dials;
pub mod ground;
mod lifecycle;
mod methods;
mod occlusion;
mod signals;
mod size;
mod sleep;
mod state;
mod surroundings;
mod update;

pub use audience::{EDITED_LAYERS, LAYERS, first_layer_on, on_new_audience};
pub use class::IndicatorLayer;
#[cfg(feature = "editor")]
pub use size::{fill_parent, keep_anchors};
pub use state::Audience;
