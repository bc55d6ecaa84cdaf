//! The shoulder camera. [`Rig`] is the whole; each other file is one of its ideas.

mod anchor;
mod collision;
mod config;
mod easing;
mod follow;
mod fov;
mod heading;
mod leg;
mod lock_on;
mod look;
mod movement;
mod reset;
mod rig;
pub mod settings;
mod shake;
mod target_clock;

pub use collision::Obstacles;
pub use config::{Config, ResetMode, Shoulder};
pub use fov::{FOV_RANGE, Fov, Zoomed};
pub use heading::{wrap, yaw_of};
pub use look::{LookConfig, Touches};
pub use reset::ResetEvent;
pub use rig::{Frame, Pose, Rig};
pub use target_clock::TargetClock;
