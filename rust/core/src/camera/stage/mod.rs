//! The steps from an intent to a shot. None imports a later one.

pub mod collision;
pub mod follow;
pub mod orientation;
pub mod shake;
