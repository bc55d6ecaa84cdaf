//! Finds what is in a camera's way, for it to dissolve.

mod candidates;
mod character;
mod surroundings;
mod update;

pub use update::{Fighters, SeeThrough};
