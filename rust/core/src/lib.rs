//! The maths of Sightline, with no engine in it.
//!
//! Metres, seconds and radians. Y is up and north is -Z. The three features share [`geometry`]
//! and know nothing of each other.

pub mod camera;
pub mod draw;
pub mod engine;
pub mod focus;
pub mod geometry;
pub mod indicator;
pub mod marker;
pub mod queue;
mod sort;
pub mod text;
pub mod view;
