//! ShoulderChaseProfile.

#[macro_use]
mod class;
mod lifecycle;

pub use class::ShoulderChaseProfile;
