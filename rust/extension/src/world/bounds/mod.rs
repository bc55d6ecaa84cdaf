//! How much room a node takes.

mod actor;
mod meshes;
mod part;
mod surfaces;

pub use actor::{Bounds, Reader};
pub(super) use meshes::unless_empty;
pub(super) use part::{polygon_box, shape_box};
