//! ShoulderChaseCamera.

mod aim;
#[macro_use]
mod class;
mod controls;
mod input;
mod inspector;
mod lifecycle;
mod methods;
mod obstacles;
mod pointer;
mod pressed;
mod relay;
mod settings;
mod target;
mod update;
mod viewer;

pub use aim::zoom_late_fov;
pub use class::ShoulderChaseCamera;
pub use viewer::{Viewer, chase_camera_of_scene};
