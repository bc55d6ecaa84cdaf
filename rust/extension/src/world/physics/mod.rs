//! Rays through the physics world, and the bodies that they pass.

mod bodies;
mod hit_shape;
mod space;

pub use bodies::{Exclusions, actor_of};
pub use space::{Rays, Sight, Space};
