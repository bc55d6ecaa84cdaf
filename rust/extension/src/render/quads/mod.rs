//! Icons, arrows, bars and frames, as MultiMesh instances.

mod group;
mod instances;
mod multimesh;
mod texture;

pub use group::Batches;
pub use texture::{out_of_atlas, oversampled};
