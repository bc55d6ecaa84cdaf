//! How much room a node takes.

mod actor;
mod meshes;
mod piece;
mod reader;
mod surfaces;

pub use actor::{Bounds, is_solid};
pub(super) use meshes::unless_empty;
pub(super) use piece::{polygon_box, shape_box};
pub use reader::Reader;
