//! Every marker of one layer.

mod attention;
mod columns;
mod lives;
mod shapes;
mod writing;

pub use attention::Attention;
pub(crate) use attention::TIP_STANDING;
pub use columns::{Key, MAX_MARKERS, MarkerSet};
