//! The parts of a marker that are drawn as quads. A new one is a file here and a line in the draw order.

mod arrow;
mod bar;
mod batch;
mod blip;
mod cue;
mod frame;
mod icon;
mod needle;

pub use arrow::Arrow;
pub use bar::Bar;
pub use batch::{Batch, Part, Picture};
pub use blip::Blip;
pub use cue::{CUE_REACH, Cue};
pub use frame::Frame;
pub use icon::Icon;
pub use needle::Needle;
