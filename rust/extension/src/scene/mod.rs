//! Reads the 3D world: poses, views, bounds and physics.

mod bodies;
mod bounds;
mod hit_shape;
mod meshes;
mod part;
mod pose;
pub mod quick;
mod space;
mod subtree;
mod surfaces;
mod view;

pub use bodies::{Exclusions, actor_of};
pub use bounds::{Bounds, Reader};
pub use pose::Poses;
pub use space::{Rays, Sight, Space};
pub use view::{Canvas, lens_of, view_of};
