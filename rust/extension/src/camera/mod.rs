//! ShoulderChaseCamera, its profiles and their zones.

mod actions;
mod active_profiles;
mod aim;
#[macro_use]
mod class;

mod blend_methods;
mod director;
mod dissolving;

mod floor;
mod fov;
mod input;
mod inspector;
mod lifecycle;

mod mark;
mod methods;
mod obstacles;
mod patrol;

mod preview;
mod profile;
mod profile_methods;
mod reset;
mod see_through;
mod settings;
mod state;
mod sweeper;
mod target;
mod traffic;
mod update;
mod zone;

#[cfg(feature = "editor")]
pub use {class::ShoulderChaseCamera, target::followed_by};
