//! The shoulder camera. [`Rig`] is the whole; each other file is one of its ideas.

mod config;
mod easing;
mod fov;
mod heading;
mod look;
mod rig;
pub mod settings;
mod stage;
mod target_clock;

pub use config::{Config, ResetMode, Shoulder};
pub use fov::{FOV_RANGE, Fov, Zoomed};
pub use heading::{wrap, yaw_of};
pub use look::{LookConfig, Touches};
pub use rig::{Frame, Pose, Rig};
pub use stage::collision::Obstacles;
pub use stage::orientation::reset::ResetEvent;
pub use target_clock::TargetClock;
