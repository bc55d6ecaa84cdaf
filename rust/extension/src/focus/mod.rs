//! FocusPicker.

#[macro_use]
mod class;
mod host;
mod members;
mod methods;
mod survey;
mod tip;
mod traits;
mod update;

pub use class::FocusPicker;
