//! What a marker is: IndicatorHandle, IndicatorStyle, and the store of each layer's markers.

mod attention;
mod bounds;
mod entry;
mod handle;
mod intake;
mod interner;
mod link;
mod record;
mod signals;
mod step;
mod store;
mod style;
mod targets;
mod translation;

pub use entry::{Entry, Extras, Group};
pub use handle::IndicatorHandle;
pub use record::{Changes, Link, Properties, Record};
pub use signals::{emit_pending, emit_pending_later, forget_signal_names, is_watched};
pub use store::{SMALL_CROWD, SharedStore, Signal, Store, Viewer};
pub use style::{DEFAULT_DISTANCE_FORMAT, IndicatorStyle, StyleState};
pub use targets::{Absent, read_target, read_targets};
pub use translation::translate;
