//! ShoulderChaseCamera, its profiles and their zones.

mod active_profiles;
mod aim;
#[macro_use]
mod class;

mod blend_methods;
mod blending;
mod controls;
mod fov;
mod input;
mod inspector;
mod lifecycle;
mod listener;
mod mark;
mod methods;
mod obstacles;
mod other_camera;
mod pointer;
mod pressed;
mod preview;
mod profile;
mod profile_methods;
mod settings;
mod state;
mod target;
mod update;
mod zone;

#[cfg(feature = "editor")]
pub use class::ShoulderChaseCamera;
