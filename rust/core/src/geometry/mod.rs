//! Projection, bounds and lines of sight.

mod body;
mod bounds;
mod inverse;
mod lens;
mod level;
mod polygon;
mod rect;
mod sight;
mod solid;
mod spin;
mod surface;
mod trunk;
mod view;
mod volume;

pub use body::{BodyPart, BodyTracker, Rigging};
pub use bounds::{Aabb, Enclosure, OrientedBox, bulk, rotation_of};
pub use inverse::InverseOrNan;
pub use lens::{Lens, LensKind};
pub use level::Level;
pub use polygon::{circle, clip, clip_disc};
pub use rect::Rect;
pub use sight::RayHit;
pub(crate) use solid::MOST_POINTS;
pub use solid::{Depth, Solid, landmarks};
pub use spin::Spin;
pub use surface::Surface;
pub use trunk::{Bone, Trunk, is_limb};
pub(crate) use view::{DEAD_BEHIND, LEAST_DEPTH};
pub use view::{Projected, View};
pub use volume::{Form, Volume};
