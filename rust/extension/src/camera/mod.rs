//! ShoulderChaseCamera.

mod aim;
#[macro_use]
mod class;
mod controls;
mod fov;
mod input;
mod inspector;
mod lifecycle;
mod listener;
mod methods;
mod obstacles;
mod pointer;
mod pressed;
mod relay;
mod settings;
mod state;
mod target;
mod update;

#[cfg(feature = "editor")]
pub use class::ShoulderChaseCamera;
