//! The maths of Sightline, with no engine in it.
//!
//! Metres, seconds and radians. Y is up and north is -Z. Markers, the focus and the camera share
//! [`geometry`] and know nothing of each other.

pub mod camera;
pub mod clock;
pub mod dissolve;
pub mod distance_format;
pub mod draw;
mod easing;
pub mod engine;
pub mod focus;
pub mod geometry;
pub mod input;
mod lanes;
pub mod layer;
pub mod map;
pub mod marker;
pub mod prompt;
pub mod queue;
pub mod sleep;
mod sort;
pub mod text;
pub mod turns;
pub mod view;
