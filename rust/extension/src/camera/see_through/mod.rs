//! Finds what is in a camera's way, for it to dissolve.

mod alarm;
mod candidates;
mod character;
mod surroundings;
mod update;

pub use alarm::Alarm;
pub use update::{Fighters, SeeThrough};
