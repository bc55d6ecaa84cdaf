//! FocusPicker.

#[macro_use]
mod class;
mod lifecycle;
mod members;
mod methods;
mod signals;
mod state;
mod survey;
mod tip;
mod tip_state;
mod traits;
mod update;

pub use class::FocusPicker;
