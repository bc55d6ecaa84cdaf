//! Every marker of one layer.

mod columns;
mod lives;
mod shapes;

pub use columns::{Key, MAX_MARKERS, MarkerSet};
