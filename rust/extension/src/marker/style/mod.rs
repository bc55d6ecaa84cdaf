//! IndicatorStyle.

#[macro_use]
mod class;
mod lifecycle;
mod resolved;
mod state;

pub use class::IndicatorStyle;
pub use resolved::ResolvedStyle;
pub use state::{DEFAULT_DISTANCE_FORMAT, StyleState};
