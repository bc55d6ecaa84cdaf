//! ShoulderChaseCamera.

mod aim;
#[macro_use]
mod class;
mod controls;
mod held;
mod host;
mod input;
mod inspector;
mod methods;
mod obstacles;
mod pointer;
mod relay;
mod settings;
mod state;
mod subject;
mod target;

pub use aim::zoom_late_fov;
pub use class::ShoulderChaseCamera;
pub use subject::{Subject, chase_camera_of_scene};
