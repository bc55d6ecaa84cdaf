//! Rays through the physics world, and the bodies that they pass.

mod bodies;
mod hit_shape;
mod roster;
mod space;
mod volumes;

pub use bodies::{Excluded, Exclusions, actor_of, collider_of, is_character, is_made_to_move};
pub use roster::Roster;
pub use space::{Rays, Sight, Space, has_physics};
pub use volumes::volumes_of;
