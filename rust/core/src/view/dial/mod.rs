//! The views that show markers by their bearing: a compass, a radar and a ring.

mod blips;
mod compass;
mod face;
mod outlook;
mod radar;
mod ring;
mod setup;
mod style;

pub use blips::{Caption, Dial};
pub use compass::Compass;
pub use face::{Letter, Theme};
pub use outlook::Outlook;
pub use radar::{Radar, RadarShape};
pub use ring::Ring;
pub use setup::{Face, Setup};
