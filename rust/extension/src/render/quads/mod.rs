//! Icons, arrows, bars and frames, as MultiMesh instances.

mod group;
mod instances;
mod multimesh;

pub use group::Batches;
