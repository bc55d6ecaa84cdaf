//! The physics world as the camera sees it: wide things block it, and thin things do not.

mod obstacles;
mod probe;
mod sweep;
mod thickness;
mod thin_cache;
mod tilted;

pub use obstacles::{Contact, Contacts, Intruder, Obstacles};
pub use probe::Probe;
pub use sweep::World;
pub use thin_cache::ThinCache;
pub use tilted::Tilted;
