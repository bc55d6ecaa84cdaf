//! Rays through the physics world, and the bodies that they pass.

mod bodies;
mod characters;
mod hit_shape;
mod space;
mod volumes;

pub use bodies::{Excluded, Exclusions, actor_of, is_character};
pub use characters::Characters;
pub use space::{Rays, Sight, Space};
pub use volumes::volumes_of;
