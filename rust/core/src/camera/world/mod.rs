//! The physics world as the camera sees it: wide things block it, and thin things do not.

mod gauge;
mod obstacles;
mod sweep;
mod tilted;
mod verdicts;

pub use obstacles::{Contact, Contacts, Obstacles};
pub use sweep::World;
pub use tilted::Tilted;
pub use verdicts::Verdicts;
