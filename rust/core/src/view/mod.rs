//! Where markers go. A view reads a [`MarkerSet`](crate::marker::MarkerSet), and keeps its own decisions.

mod boundary;
mod crosshair;
mod declutter;
mod detail;
pub mod dial;
mod fade;
mod frame;
mod headroom;
mod occlusion;
mod place;
mod placements;
mod projector;
mod range;
mod rear_cone;
mod screen;
mod size;
mod style_lanes;

pub use fade::Event;
pub use frame::Frame;
pub use occlusion::Sweep;
pub use placements::Placement;
pub use screen::{ScreenView, Unmeasured};
pub use size::is_too_small;
