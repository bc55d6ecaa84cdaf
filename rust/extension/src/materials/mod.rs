//! Draws the game's meshes differently. Only the RenderingServer is told, so the game's nodes never change.

mod copies;
pub mod dissolve;
pub mod highlight;
mod shaders;
mod slots;
mod warm_up;

pub use slots::{Drawable, drawable};
