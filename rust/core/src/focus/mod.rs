//! Choosing what the player is looking at, and acting on it. A [`Picker`] takes input events and a [`Scene`], and
//! gives [`Effect`]s.

mod budget;
mod config;
mod crosshair;
mod cycle;
mod effect;
mod flick;
mod hints;
mod interact;
mod lock;
mod measure;
mod picker;
mod query;
mod rank;
mod scene;
mod scope;
mod sight;
mod walk;

pub use budget::RayBudget;
pub use config::Config;
pub use cycle::order_toward;
pub use effect::Effect;
pub use flick::Flick;
pub use interact::Elapsed;
pub use measure::{Gaze, Measure};
pub use picker::{Action, Picker, Press};
pub use query::Query;
pub use rank::{Candidate, Ranking};
pub use scene::{Aiming, Body, LockPoint, NodeId, Offer, Scene, SightLine, Viewpoint};
pub use scope::{Scope, Sieve};
