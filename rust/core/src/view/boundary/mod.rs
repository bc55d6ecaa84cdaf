//! The edge of the layer, as one marker meets it.

mod four;
mod single;

pub use four::Boundaries;
pub use single::Boundary;
