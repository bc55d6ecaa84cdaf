//! The shoulder camera. A [`Rig`] takes an [`Intent`] through a fixed sequence of stages to a [`Shot`].

mod blend;
mod config;
mod crosshair;
mod damped_length;
mod easing;
mod fov;
mod frame;
mod heading;
mod horizon;
mod intent;
mod look;
mod path;
mod profile;
mod rig;
pub mod settings;
mod shot;
mod stage;
mod target_clock;
mod tracker;
mod world;

pub use blend::{Destination, Pose};
pub use config::{Config, ResetMode, Shoulder};
pub use crosshair::{BodyHit, crosshair_hit};
pub use fov::{FOV_RANGE, Fov, Zoomed};
pub use frame::CameraFrame;
pub use heading::{wrap, yaw_of};
pub use intent::Intent;
pub use look::{LookConfig, Stick, Touches};
pub use profile::{Profile, Profiles};
pub use rig::Rig;
pub use shot::Shot;
pub use stage::orientation::ResetEvent;
pub use target_clock::TargetClock;
pub use tracker::{Sighting, TargetTracker};
pub use world::{Contact, Contacts, Obstacles};
