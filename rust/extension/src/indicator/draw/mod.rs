//! Draws markers through the RenderingServer, with no node for any of them.

mod caption;
mod distance_format;
mod group;
mod ink;
mod instances;
mod item;
mod painter;
mod quads;
mod typeface;

pub use caption::Captions;
pub use distance_format::DistanceFormat;
pub use group::{Group, GroupKey};
pub use painter::{Painter, Surface, paint};
pub use typeface::Typeface;
