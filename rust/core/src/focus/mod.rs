//! Choosing what the player is looking at.

mod budget;
mod config;
mod cycle;
mod flick;
mod hold;
mod measure;
mod rank;
mod scope;
mod selection;
mod sight;
mod trigger;

pub use budget::RayBudget;
pub use cycle::{is_squarely_toward, order_toward};
pub use flick::Flick;
pub use hold::Hold;
pub use measure::{Gaze, Measure};
pub use rank::{Candidate, Ranking};
pub use scope::{Scope, Sieve};
pub use selection::{Change, Selection};
pub use trigger::Trigger;

pub use config::Config;
