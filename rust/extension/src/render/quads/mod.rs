//! Icons, arrows, bars and frames, as MultiMesh instances.

mod atlas;
mod group;
mod instances;
mod multimesh;

pub use atlas::out_of_atlas;
pub use group::Batches;
