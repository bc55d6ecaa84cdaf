//! Markers: where they go, which are shown, and the quads that draw them.

pub use crate::draw::art;
pub use crate::draw::layout::Layout;
pub use crate::draw::paint::{Batch, PixelGrid, Quad, to_linear};
pub use crate::draw::stack::Stack;
pub use crate::marker::set::{Event, Field, Frame, Key, MAX_MARKERS};
pub use crate::marker::state::{Footprint, Life, Marker, Placement};
pub use crate::marker::style::{ClampShape, DistanceCurve, OverlapMode, ProjectionMode, Style};
pub use crate::text;
pub use crate::view::size::is_too_small;
