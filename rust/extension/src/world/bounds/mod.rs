//! How much room a node takes.

mod actor;
mod attachment;
mod body;
mod extent;
mod grid;
mod known;
mod meshes;
mod piece;
mod reader;
mod shared;
mod skinned;
mod surfaces;

pub use actor::{Bounds, is_solid};
pub use body::{BodyBox, Need};
pub use extent::{extent_of, forget_extents, largest_scale};
pub use grid::{cells_of, is_grid};
pub(super) use meshes::unless_empty;
pub use piece::shape_box;
pub(super) use piece::{polygon_box, terrain_box};
pub use reader::Reader;
pub use shared::SharedBounds;
