//! The views that show markers by their bearing: a compass, a radar and a ring.

mod blips;
mod compass;
mod extras;
mod face;
mod names;
mod radar;
mod ring;
mod setup;
mod spread;
mod style;
mod viewer_pose;

pub use blips::{Caption, Dial};
pub use compass::Compass;
pub use face::{Letter, Theme};
pub use names::{NamedIcon, Names};
pub use radar::{Radar, RadarShape};
pub use ring::Ring;
pub use setup::{Face, Setup};
pub use viewer_pose::ViewerPose;
