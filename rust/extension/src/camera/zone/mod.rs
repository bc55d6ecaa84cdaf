//! ShoulderChaseZone3D.

#[macro_use]
mod class;
mod lifecycle;
mod occupants;

pub use occupants::Occupancy;
