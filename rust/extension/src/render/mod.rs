pub(crate) mod item;
pub(crate) mod painter;
pub(crate) mod quads;
pub(crate) mod text;
pub(crate) mod widgets;

pub use painter::{Painter, Surface, paint};
pub use quads::group::{Group, GroupKey};
pub use text::caption::Captions;
pub use text::distance_format::DistanceFormat;
pub use text::typeface::Typeface;
