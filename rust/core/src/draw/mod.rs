//! How markers are drawn: a view's [`DrawList`] becomes batches of quads, and an order for text.

pub mod art;
mod crop;
mod layout;
mod list;
mod mesh;
mod order;
mod part;
mod quad;
mod sheet;
mod stacking;

pub use crop::Crop;
pub use layout::{Layout, rank_at};
pub(crate) use list::{DrawBlock, Showing};
pub use list::{DrawInstance, DrawList};
pub use mesh::Mesh;
pub(crate) use order::{BLIP_ORDER, RING_ORDER};
pub use order::{DRAW_ORDER, Pass};
pub(crate) use part::CUE_REACH;
pub use part::{Batch, Part, Picture};
pub use quad::{PixelGrid, Quad, to_linear};
pub use sheet::Sheet;
pub use stacking::Stacking;
