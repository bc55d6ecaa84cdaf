//! IndicatorLayer, IndicatorHandle, IndicatorStyle and Indicator3D.

mod draw;
mod entry;
mod handle;
mod handle_methods;
mod interner;
#[macro_use]
mod layer;
mod layer_host;
mod layer_methods;
mod layer_size;
mod link;
mod look;
mod news;
#[macro_use]
mod node;
mod node_host;
mod occlusion;
mod outline;
mod pool;
mod store;
#[macro_use]
mod style;
mod style_host;
mod targets;
mod update;
mod widgets;

pub use handle::{IndicatorHandle, Properties};
pub use layer::IndicatorLayer;
pub use layer_host::first_layer_on;
pub use link::Link;
pub use node::Indicator3D;
pub use style::IndicatorStyle;
