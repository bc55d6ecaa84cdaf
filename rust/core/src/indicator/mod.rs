//! Markers: where they go, which are shown, and the quads that draw them.
//!
//! [`Field::update`] runs `place`, `overlap` and `settle` in turn; [`Field::paint`] then fills the batches.

pub mod art;
mod astern;
mod displace;
mod edge;
mod field;
mod grid;
mod layout;
mod marker;
mod occlusion;
mod overlap;
mod paint;
mod place;
mod settle;
mod size;
mod sort;
mod stack;
mod style;
pub mod text;

pub use field::{Event, Field, Frame, Key, MAX_MARKERS};
pub use layout::Layout;
pub use marker::{Footprint, Life, Marker, Placement};
pub use paint::{Batch, PixelGrid, Quad, to_linear};
pub use size::is_too_small;
pub use stack::Stack;
pub use style::{ClampShape, DistanceCurve, OverlapMode, ProjectionMode, Style};
